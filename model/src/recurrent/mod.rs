//! Integer recurrent models.
