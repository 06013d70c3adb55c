//! Why the host drops a peer. The peer reads the text.

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Dismissal {
    #[error("a message was malformed")]
    Malformed,
    #[error("a message was out of place")]
    OutOfPlace,
    #[error("a message was too long")]
    TooLong,
    #[error("too many messages came at once")]
    Flood,
    #[error("the host asks for a password, and yours is not it; give it with --password")]
    WrongPassword,
    #[error("there are too many observers")]
    TooManyObservers,
    #[error("every seat is taken; join with --observe to watch")]
    NoSeat,
    #[error("the game has begun, and no free seat has your name; give your --name, or --observe to watch")]
    NoSeatOfThatName,
}
