//! Encryption and the password.
//!
//! A host makes a new key for each game, and nobody vouches for it. What keeps strangers out is the password: a guest signs
//! a secret of its own connection with it, so it never crosses the network and its proof is of no use to anyone else.

use std::num::NonZeroU32;
use std::sync::Arc;

use quinn_proto::Connection;
use quinn_proto::crypto::rustls::{QuicClientConfig, QuicServerConfig};
use ring::rand::SystemRandom;
use ring::signature::Ed25519KeyPair;
use ring::{hmac, pbkdf2};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::ring::sign::any_eddsa_type;
use rustls::crypto::{CryptoProvider, WebPkiSupportedAlgorithms, verify_tls13_signature_with_raw_key};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::AlwaysResolvesServerRawPublicKeys;
use rustls::sign::CertifiedKey;
use rustls::{ClientConfig, DigitallySignedStruct, Error, ServerConfig, SignatureScheme, version};
use tabor_engine::lockstep::Proof;

const PROTOCOL: &[u8] = b"tabor";
/// Makes guessing slow for a false host who has been given a proof.
const ROUNDS: NonZeroU32 = NonZeroU32::new(50_000).unwrap();

pub type SetupError = Box<dyn std::error::Error>;

pub struct Password(hmac::Key);

impl Password {
    pub fn new(text: &str) -> Self {
        let mut key = [0; 32];
        pbkdf2::derive(pbkdf2::PBKDF2_HMAC_SHA256, ROUNDS, PROTOCOL, text.as_bytes(), &mut key);
        Self(hmac::Key::new(hmac::HMAC_SHA256, &key))
    }

    pub fn proof(&self, secret: &[u8; 32]) -> Proof {
        hmac::sign(&self.0, secret).as_ref().try_into().expect("SHA-256 has 32 bytes")
    }
}

/// Only the two ends of this connection know it.
pub fn secret_of(connection: &Connection) -> Option<[u8; 32]> {
    let mut secret = [0; 32];
    connection.crypto_session().export_keying_material(&mut secret, PROTOCOL, &[]).ok().map(|()| secret)
}

#[allow(
    deprecated,
    reason = "a game needs no post-quantum keys, and the provider that has them takes minutes to build"
)]
fn provider() -> CryptoProvider {
    rustls::crypto::ring::default_provider()
}

pub fn for_host() -> Result<QuicServerConfig, SetupError> {
    let pair =
        Ed25519KeyPair::generate_pkcs8(&SystemRandom::new()).map_err(|_| "the system gives no random numbers")?;
    let key = any_eddsa_type(&pair.as_ref().into())?;
    let public = key.public_key().ok_or("the key has no public half")?.to_vec();
    let keys = AlwaysResolvesServerRawPublicKeys::new(CertifiedKey::new(vec![public.into()], key).into());
    let builder = ServerConfig::builder_with_provider(provider().into()).with_protocol_versions(&[&version::TLS13])?;
    let mut config = builder.with_no_client_auth().with_cert_resolver(Arc::new(keys));
    config.alpn_protocols = vec![PROTOCOL.into()];
    config.send_tls13_tickets = 0;
    Ok(config.try_into()?)
}

pub fn for_guest() -> Result<QuicClientConfig, SetupError> {
    let verifier = Arc::new(AnyKey(provider().signature_verification_algorithms));
    let builder = ClientConfig::builder_with_provider(provider().into()).with_protocol_versions(&[&version::TLS13])?;
    let mut config = builder.dangerous().with_custom_certificate_verifier(verifier).with_no_client_auth();
    config.alpn_protocols = vec![PROTOCOL.into()];
    Ok(config.try_into()?)
}

/// Takes whatever key the host shows that it holds.
#[derive(Debug)]
struct AnyKey(WebPkiSupportedAlgorithms);

impl ServerCertVerifier for AnyKey {
    fn verify_server_cert(
        &self,
        _: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        Err(Error::General("QUIC has only TLS 1.3".into()))
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        key: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls13_signature_with_raw_key(message, &key.as_ref().into(), signature, &self.0)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        vec![SignatureScheme::ED25519]
    }

    fn requires_raw_public_keys(&self) -> bool {
        true
    }
}
