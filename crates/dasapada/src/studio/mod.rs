//! The browser's interface: a server for one user, whose work is ordinary files in one folder.

mod api;
mod assets;
mod folder;
mod guard;
mod jobs;
mod refusal;
mod routes;
mod shelf;
mod task;

use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::Arc;

use dasapada::Error;

use api::Api;
use folder::Folder;
use guard::Guard;

/// A browser keeps unsaved work by its port, so the same one is tried each time.
const USUAL_PORT: u16 = 8462;

/// The server of `dasapada studio`, which `docs/studio.md` describes.
///
/// ```no_run
/// let studio = dasapada::Studio::bind("my-games", None)?;
/// println!("{}", studio.url());
/// studio.serve()?;
/// # Ok::<(), dasapada::Error>(())
/// ```
pub struct Studio {
    listener: TcpListener,
    guard: Guard,
    folder: Folder,
}

impl Studio {
    /// Makes `folder` if it is missing, and listens on loopback. Port 0 is any that is free.
    ///
    /// # Errors
    /// If the folder can't be made, or the port is taken.
    pub fn bind(folder: impl AsRef<Path>, port: Option<u16>) -> Result<Self, Error> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind);
        let listener = listener.map_err(|error| Error::of_argument("port", error))?;
        let guard =
            Guard::new(listener.local_addr().map_err(Error::new)?.port()).map_err(Error::new)?;
        Ok(Self { listener, guard, folder: Folder::open(folder.as_ref())? })
    }

    /// Whoever has this can use the studio.
    pub fn url(&self) -> String {
        self.guard.url()
    }

    /// One that works only once, to start a browser with. Other users can read a command line.
    pub fn one_time_url(&self) -> String {
        self.guard.one_time_url()
    }

    /// Serves until the process ends.
    ///
    /// # Errors
    /// If the system refuses what a server needs.
    pub fn serve(self) -> Result<(), Error> {
        let Self { listener, guard, folder } = self;
        let routes = routes::routes(Arc::new(guard), Arc::new(Api::new(folder)));
        let serve = async {
            listener.set_nonblocking(true)?;
            axum::serve(tokio::net::TcpListener::from_std(listener)?, routes).await
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        runtime.and_then(|runtime| runtime.block_on(serve)).map_err(Error::new)
    }
}

impl std::fmt::Debug for Studio {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("Studio").field(&self.folder.root()).finish()
    }
}
