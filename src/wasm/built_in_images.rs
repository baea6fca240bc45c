//! The built-in sets of images that the page has downloaded and handed to this worker.
//!
//! Files and links name such a set. It never changes, so all the runs in a worker share one copy. Whatever
//! needs images that are not here throws an error with `needed`, and the page provides them and tries again.

use super::convert::from_js;
use super::image_arrays::{field, images_from_js};
use crate::data::{Images, ImagesNeeded};
use crate::formats::save::{ImagesHeader, images_needed};
use crate::{Error, Result};
use std::cell::RefCell;
use std::sync::Arc;
use wasm_bindgen::prelude::*;

thread_local! {
    static SETS: RefCell<Vec<Arc<Images>>> = const { RefCell::new(Vec::new()) };
}

/// Lets this module open files and links that name a built-in set of images.
#[wasm_bindgen]
pub fn provide_images(
    #[wasm_bindgen(unchecked_param_type = "Images & { name: string }")] images: JsValue,
) -> Result<()> {
    let name = Some(from_js("name", &field(&images, "name"))?);
    let images = Images { name, ..images_from_js(&images)? };
    images.validate()?;
    SETS.with_borrow_mut(|sets| {
        sets.retain(|set| set.name != images.name || !images.holds(set.counts()));
        sets.push(Arc::new(images));
    });
    Ok(())
}

/// The largest set that has at least the images that are needed.
pub fn at_least(needed: &ImagesNeeded) -> Result<Arc<Images>> {
    let fits = |set: &&Arc<Images>| {
        set.name.as_ref() == Some(&needed.name) && set.holds([needed.train, needed.test])
    };
    let found =
        SETS.with_borrow(|sets| sets.iter().filter(fits).max_by_key(|set| set.bytes()).cloned());
    let ImagesNeeded { name, train, test } = needed.clone();
    found.ok_or(Error::NeedsImages { name, train, test })
}

/// Those images and no others, so that a run does not depend on what else has been downloaded.
pub fn exactly(needed: &ImagesNeeded) -> Result<Arc<Images>> {
    let (set, counts) = (at_least(needed)?, [needed.train, needed.test]);
    Ok(if set.counts() == counts { set } else { Arc::new(set.first(counts)) })
}

/// The images to load a saved file with, if it names any.
pub fn images_for(file: &[u8]) -> Result<Option<Arc<Images>>> {
    images_needed(file)?.and_then(ImagesHeader::needed).as_ref().map(exactly).transpose()
}

/// As `Trainer::load`, for any saved file.
#[cfg(feature = "full")]
pub fn load(file: &[u8]) -> Result<crate::Trainer> {
    Ok(crate::formats::save::load(file, images_for(file)?)?.0)
}

#[cfg(feature = "full")]
pub fn load_run(file: &[u8]) -> Result<crate::sweep::Run> {
    let (trainer, history) = crate::formats::save::load(file, images_for(file)?)?;
    Ok(crate::sweep::Run::at_present(trainer, history.unwrap_or_default()))
}
