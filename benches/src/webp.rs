//! Lossless WebP, which two benchmarks compare with.

#![allow(unsafe_code)]

use image::RgbaImage;

/// Lossless, method 5.
pub fn webp(frame: &RgbaImage) -> Vec<u8> {
    use libwebp_sys::*;
    let mut config = WebPConfig::new().expect("libwebp matches its bindings");
    config.lossless = 1;
    config.method = 5;
    config.exact = 1;
    let mut picture = WebPPicture::new().expect("libwebp matches its bindings");
    picture.use_argb = 1;
    picture.width = frame.width() as i32;
    picture.height = frame.height() as i32;
    // SAFETY: the frame holds `width * height` RGBA pixels, and the writer outlives the encoding.
    unsafe {
        let mut writer: WebPMemoryWriter = std::mem::zeroed();
        WebPMemoryWriterInit(&raw mut writer);
        picture.writer = Some(WebPMemoryWrite);
        picture.custom_ptr = (&raw mut writer).cast();
        assert_ne!(WebPPictureImportRGBA(&raw mut picture, frame.as_ptr(), picture.width * 4), 0);
        assert_ne!(WebPEncode(&raw const config, &raw mut picture), 0);
        let out = std::slice::from_raw_parts(writer.mem, writer.size).to_vec();
        WebPPictureFree(&raw mut picture);
        WebPMemoryWriterClear(&raw mut writer);
        out
    }
}
