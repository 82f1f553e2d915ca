//! A client's socket, which can tell whether the client still waits for its answer.
//!
//! A client may close its own side after the request, as `nc` does, and still read. That looks just
//! like one that has left, until it is sent something: then the one that has left resets the
//! connection. So it is sent the first byte of its answer early, which is the same for all answers.

use std::future::poll_fn;
use std::io;
use std::pin::Pin;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::sleep;

/// Every answer starts with `HTTP/`.
const FIRST_BYTE: &[u8] = b"H";
const LOOK_EVERY: Duration = Duration::from_millis(100);

/// The connection and its watch share this within one task, so the lock is always free.
pub struct Client(Mutex<Socket>);

struct Socket {
    stream: TcpStream,
    sent: Sent,
}

/// How much of the current answer has gone out.
#[derive(PartialEq, Eq)]
enum Sent {
    Nothing,
    FirstByteEarly,
    /// Each answer is whole before it is written, so it lasts until the next flush.
    Part,
}

impl Client {
    pub fn new(stream: TcpStream) -> Self {
        let _ = stream.set_nodelay(true);
        Self(Mutex::new(Socket { stream, sent: Sent::Nothing }))
    }

    /// Waits until the client has left. The connection must be polled before this is, so that it
    /// has ended by then if the client closed its side with no answer due.
    pub async fn departure(&self) {
        loop {
            sleep(LOOK_EVERY).await;
            if poll_fn(|context| Poll::Ready(self.socket().has_left(context))).await {
                return;
            }
        }
    }

    fn socket(&self) -> MutexGuard<'_, Socket> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Socket {
    fn has_left(&mut self, context: &mut Context) -> bool {
        match self.stream.poll_peek(context, &mut ReadBuf::new(&mut [0])) {
            Poll::Ready(Err(_)) => true,
            Poll::Ready(Ok(0)) => {
                if self.sent == Sent::Nothing && self.stream.try_write(FIRST_BYTE).is_ok() {
                    self.sent = Sent::FirstByteEarly;
                }
                !matches!(self.stream.take_error(), Ok(None))
            }
            _ => false,
        }
    }
}

impl AsyncRead for &Client {
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket().stream).poll_read(context, buffer)
    }
}

impl AsyncWrite for &Client {
    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let mut socket = self.socket();
        match std::mem::replace(&mut socket.sent, Sent::Part) {
            Sent::FirstByteEarly => Poll::Ready(Ok(FIRST_BYTE.len())),
            _ => Pin::new(&mut socket.stream).poll_write(context, bytes),
        }
    }

    fn poll_flush(self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        let mut socket = self.socket();
        if socket.sent == Sent::Part {
            socket.sent = Sent::Nothing;
        }
        Pin::new(&mut socket.stream).poll_flush(context)
    }

    fn poll_shutdown(self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket().stream).poll_shutdown(context)
    }
}
