//! Counts a file's messages before any is decoded, since two bytes on disk can become a hundred in memory.

use anyhow::{Result, ensure};
use prost::encoding::{WireType, decode_key, decode_varint};

use crate::import::limits;

/// The messages of [`proto`](super::proto) that hold lists, or lead to those that do.
#[derive(Clone, Copy)]
enum Message {
    Model,
    Graph,
    Node,
    Attribute,
    Tensor,
    /// A value's declaration, so many messages above the list of its axes.
    Type(usize),
}

/// Refuses a file that is past the limits. One that is damaged is left for the decoder to refuse.
pub fn check(bytes: &[u8]) -> Result<()> {
    count(bytes, Message::Model, 0, &mut 0)
}

fn count(mut bytes: &[u8], message: Message, depth: usize, total: &mut usize) -> Result<()> {
    ensure!(depth <= limits::NESTING + 1, "its bodies nest deeper than the limit of {}", limits::NESTING);
    while let Ok((tag, kind)) = decode_key(&mut bytes) {
        let length = match kind {
            WireType::Varint => decode_varint(&mut bytes).map(|_| 0),
            WireType::LengthDelimited => decode_varint(&mut bytes),
            WireType::ThirtyTwoBit => Ok(4),
            WireType::SixtyFourBit => Ok(8),
            WireType::StartGroup | WireType::EndGroup => Ok(0),
        };
        let Some((field, rest)) = length.ok().and_then(|length| bytes.split_at_checked(length as usize)) else { break };
        bytes = rest;
        *total += match (message, tag) {
            (Message::Tensor, 4 | 9 | 10) => 0,
            (Message::Tensor, 1 | 5 | 7) | (Message::Attribute, 8) => 1 + field.len() / 8,
            _ => 1,
        };
        ensure!(*total <= limits::FIELDS, "it is past the limit of {} nodes, names and attributes", limits::FIELDS);
        match (message, tag) {
            (Message::Model, 7) | (Message::Attribute, 6) => count(field, Message::Graph, depth + 1, total)?,
            (Message::Graph, 1) => count(field, Message::Node, depth, total)?,
            (Message::Node, 5) => count(field, Message::Attribute, depth, total)?,
            (Message::Graph | Message::Attribute, 5) => count(field, Message::Tensor, depth, total)?,
            (Message::Graph, 11 | 12) => count(field, Message::Type(3), depth, total)?,
            (Message::Type(levels @ 1..), _) if tag == [2, 1, 2][levels - 1] => {
                count(field, Message::Type(levels - 1), depth, total)?;
            }
            _ => {}
        }
    }
    Ok(())
}
