//! Serves the claims that a C program checks by trying every input. `print` writes a part of the
//! model as C, after `cone` has put in the inputs that are constant. `shards` splits a long run into
//! claims, and makes their scripts.

mod cone;
mod print;
mod shards;

pub use cone::Feed;
pub use print::{CModel, WORD_BITS};
pub use shards::{ShardProgram, shard_name, split};
