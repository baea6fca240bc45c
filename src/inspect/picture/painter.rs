//! The big picture on other workers. Each gets a copy of the network and paints one band, so that
//! training need not wait and a slow picture can use every core.

use super::{Picture, PicturePlan, PictureSpec};
use crate::inspect::Image;
use crate::train::parallel::{NetworkCopy, read_json, write_json, write_network};
use crate::{Error, Result, Trainer};

/// All that a [`Painter`] needs.
pub fn picture_request(trainer: &Trainer, spec: PictureSpec) -> Result<Vec<u8>> {
    let mut request = Vec::new();
    write_json(&PicturePlan::new(trainer, spec)?, &mut request);
    write_network(trainer, &mut request);
    Ok(request)
}

#[derive(Default)]
pub struct Painter {
    network: NetworkCopy,
    picture: Option<Picture>,
    image: Image,
}

impl Painter {
    /// Starts on band number `band` of `bands`, counted from the top.
    pub fn begin(&mut self, mut request: &[u8], band: usize, bands: usize) -> Result<()> {
        self.picture = None;
        let damaged = || Error::invalid("request", "is damaged");
        let plan: PicturePlan = read_json(&mut request).ok_or_else(damaged)?;
        let (model, _) = self.network.read(&mut request).ok_or_else(damaged)?;
        let rows = plan.band(band, bands);
        self.picture = Some(Picture::begin(plan, model, rows));
        Ok(())
    }

    /// The band, after about `work` more multiplications.
    pub fn go_on(&mut self, work: usize) -> Result<(&Picture, &Image)> {
        let begun = self.picture.as_mut().zip(self.network.model());
        let (picture, model) = begun.ok_or_else(|| Error::invalid("picture", "was not begun"))?;
        picture.refine(model, work);
        picture.paint(&mut self.image);
        Ok((picture, &self.image))
    }
}
