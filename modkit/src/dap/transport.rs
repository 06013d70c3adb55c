//! The protocol's messages on a pair of streams: a header with a length, and then JSON.

use std::io::{BufRead, Read, Write};

use dapts::{Event, IEvent, Request, Response};
use serde::Serialize;

const MAX_MESSAGE_BYTES: usize = 1 << 20;
const MAX_HEADER_BYTES: u64 = 1024;

/// Nothing at the stream's end, or when what comes is not the protocol, as from a web page.
pub fn read_request(input: &mut impl BufRead) -> Option<Request> {
    let mut length = None;
    loop {
        let mut line = String::new();
        input.by_ref().take(MAX_HEADER_BYTES).read_line(&mut line).ok().filter(|_| line.ends_with('\n'))?;
        match line.trim().to_lowercase().split_once(':') {
            Some(("content-length", value)) => length = value.trim().parse().ok(),
            Some(("content-type", _)) => {}
            None if line.trim().is_empty() => break,
            _ => return None,
        }
    }
    let mut body = vec![0; length.filter(|&length| length <= MAX_MESSAGE_BYTES)?];
    input.read_exact(&mut body).ok()?;
    serde_json::from_slice(&body).ok()
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Outgoing<'a> {
    Event(Event),
    Response {
        seq: i64,
        command: &'a str,
        #[serde(flatten)]
        response: Response,
    },
}

pub struct MessageWriter<W> {
    output: W,
    sent: i64,
}

impl<W: Write> MessageWriter<W> {
    pub fn new(output: W) -> Self {
        Self { output, sent: 0 }
    }

    pub fn event<E: IEvent>(&mut self, body: E::Body) {
        self.sent += 1;
        self.write(&Outgoing::Event(Event::new(self.sent, E::EVENT.into(), body)));
    }

    pub fn respond(&mut self, request: &Request, response: Response) {
        self.sent += 1;
        self.write(&Outgoing::Response { seq: self.sent, command: &request.command, response });
    }

    fn write(&mut self, message: &Outgoing) {
        let text = serde_json::json!(message).to_string();
        // If the client has gone, the reader notices.
        _ = write!(self.output, "Content-Length: {}\r\n\r\n{text}", text.len()).and_then(|()| self.output.flush());
    }
}
