//! Writes small ONNX models.

use prost::encoding::{encode_varint, encoded_len_varint};

/// A protocol buffer message.
#[derive(Clone, Default)]
pub struct Message(pub Vec<u8>);

impl Message {
    pub fn int(mut self, tag: u64, value: i64) -> Self {
        encode_varint(tag << 3, &mut self.0);
        encode_varint(value as u64, &mut self.0);
        self
    }

    pub fn bytes(mut self, tag: u64, value: impl AsRef<[u8]>) -> Self {
        let value = value.as_ref();
        self.0.reserve(value.len() + encoded_len_varint(value.len() as u64));
        encode_varint(tag << 3 | 2, &mut self.0);
        encode_varint(value.len() as u64, &mut self.0);
        self.0.extend(value);
        self
    }

    fn each<T: AsRef<[u8]>>(self, tag: u64, values: impl IntoIterator<Item = T>) -> Self {
        values.into_iter().fold(self, |message, value| message.bytes(tag, value))
    }
}

impl AsRef<[u8]> for Message {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// A tensor without its values.
pub fn tensor(name: &str, shape: &[i64], data_type: i64) -> Message {
    shape.iter().fold(Message::default(), |tensor, &length| tensor.int(1, length)).int(2, data_type).bytes(8, name)
}

pub fn floats(name: &str, shape: &[i64], values: &[f32]) -> Message {
    tensor(name, shape, 1).bytes(9, values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>())
}

pub fn attribute(name: &str) -> Message {
    Message::default().bytes(1, name)
}

pub fn ints(name: &str, values: &[i64]) -> Message {
    values.iter().fold(attribute(name), |attribute, &value| attribute.int(8, value))
}

#[derive(Clone, Default)]
pub struct Graph(pub Message);

impl Graph {
    /// Declares an input. A length of zero is dynamic.
    pub fn input(self, name: &str, shape: &[i64]) -> Self {
        let shape = Message::default().each(1, shape.iter().map(|&length| Message::default().int(1, length)));
        let kind = Message::default().bytes(1, Message::default().int(1, 1).bytes(2, shape));
        Self(self.0.bytes(11, Message::default().bytes(1, name).bytes(2, kind)))
    }

    pub fn outputs(self, names: &str) -> Self {
        Self(self.0.each(12, names.split(' ').map(|name| Message::default().bytes(1, name))))
    }

    pub fn stored(self, tensor: Message) -> Self {
        Self(self.0.bytes(5, tensor))
    }

    /// Stores weights that depend on their name alone.
    pub fn weights(self, name: &str, shape: &[i64]) -> Self {
        let seed = name.bytes().map(i64::from).sum::<i64>();
        let values: Vec<f32> =
            (0..shape.iter().product()).map(|at: i64| ((at * at + seed) as f32).sin() / 2.0).collect();
        self.stored(floats(name, shape, &values))
    }

    pub fn integers(self, name: &str, shape: &[i64], values: &[i64]) -> Self {
        self.stored(values.iter().fold(tensor(name, shape, 7), |tensor, &value| tensor.int(7, value)))
    }

    /// Adds a node written as `y = Operator a b`, where `-` omits an operand.
    pub fn node_with(self, text: &str, attributes: impl IntoIterator<Item = Message>) -> Self {
        let (outputs, call) = text.split_once(" = ").unwrap();
        let mut words = call.split(' ').map(|word| word.trim_matches('-'));
        let node = Message::default().bytes(4, words.next().unwrap()).each(1, words).each(2, outputs.split(' '));
        Self(self.0.bytes(1, node.each(5, attributes)))
    }

    /// Adds nodes without attributes, with semicolons between them.
    pub fn nodes(self, text: &str) -> Self {
        text.split("; ").fold(self, |graph, node| graph.node_with(node, []))
    }

    /// The model whose output is `y`.
    pub fn model(self) -> Vec<u8> {
        Message::default().bytes(7, self.outputs("y").0).bytes(8, Message::default().int(2, 17)).0
    }
}
