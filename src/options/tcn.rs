//! Options of temporal convolutional networks.
