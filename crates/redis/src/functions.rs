use redis::aio::MultiplexedConnection;
use redis::{Cmd, RedisResult};
use sha2::{Digest, Sha256};

/// A library of Lua functions. Its name holds a hash of its source, so releases with other functions can share one Redis.
pub struct Functions {
    name: String,
    source: &'static str,
}

impl Functions {
    /// The source must register each function as `LIBRARY_` and its name.
    pub fn new(source: &'static str) -> Self {
        Self { name: format!("parlor_{}", hex::encode(&Sha256::digest(source)[..6])), source }
    }

    /// A call of one function, for the caller to add arguments to.
    pub fn call(&self, function: &str) -> Cmd {
        let mut call = redis::cmd("FCALL");
        call.arg(format!("{}_{function}", self.name)).arg(0);
        call
    }

    /// It looks before it loads, because a Redis that is out of memory refuses to load.
    pub(crate) async fn ensure_loaded(&self, connection: &mut MultiplexedConnection) -> RedisResult<()> {
        let mut list = redis::cmd("FUNCTION");
        list.arg("LIST").arg("LIBRARYNAME").arg(&self.name);
        if list.query_async::<Vec<redis::Value>>(connection).await?.is_empty() {
            let source = format!("#!lua name={}\n{}", self.name, self.source.replace("LIBRARY", &self.name));
            redis::cmd("FUNCTION").arg("LOAD").arg("REPLACE").arg(source).exec_async(connection).await?;
        }
        Ok(())
    }
}
