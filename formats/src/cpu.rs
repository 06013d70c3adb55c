//! Chooses which of the decoders' kernels run.

/// Whether the build's target always has vectors of 128 bits with a byte shuffle.
const TARGET_HAS_VECTORS_128: bool = cfg!(any(
    all(target_arch = "aarch64", target_feature = "neon"),
    target_feature = "simd128",
    target_feature = "ssse3"
));

/// Proof that this processor has AVX2, BMI1, BMI2 and POPCNT.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

#[derive(Clone, Copy, Debug)]
pub enum Instructions {
    /// The plain definitions, which the others must equal.
    Portable,
    /// NEON or WebAssembly SIMD. Elsewhere these kernels are slow but right, so any machine can test them.
    Vectors128,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
}

impl Instructions {
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
        {
            return Self::Avx2(Avx2(()));
        }
        if TARGET_HAS_VECTORS_128 { Self::Vectors128 } else { Self::Portable }
    }

    /// Outside tests this is a constant, so a build holds only the kernels that it can choose.
    pub fn is_vectors_128(self) -> bool {
        if cfg!(feature = "testing") { matches!(self, Self::Vectors128) } else { TARGET_HAS_VECTORS_128 }
    }
}
