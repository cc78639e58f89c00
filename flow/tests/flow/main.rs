//! The flow, on small designs and the real tools.

mod measure;
