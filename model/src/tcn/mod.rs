//! Integer temporal convolutional networks.
