//! The flow, on small designs and the real tools.

mod estimate;
mod measure;
