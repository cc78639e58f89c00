//! The C driver for a microcontroller on the SPI link.
