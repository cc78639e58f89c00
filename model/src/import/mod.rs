//! Importers: from a framework's file to a float network.
