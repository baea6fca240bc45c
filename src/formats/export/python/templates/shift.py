def shifted(images):
    """Moves each image by up to SHIFT pixels each way, at random."""
    height, width = images.shape[2:]
    padded = np.pad(images, [(0, 0), (0, 0), (SHIFT, SHIFT), (SHIFT, SHIFT)])
    corners = rng.integers(0, 2 * SHIFT + 1, (len(images), 2))
    return np.stack([image[:, y : y + height, x : x + width] for image, (y, x) in zip(padded, corners)])
