def patches(images, kernel, stride):
    """What a square sees as it moves. The axes are image, its row and column, channel, and y and x inside it."""
    every = np.lib.stride_tricks.sliding_window_view(images, (kernel, kernel), axis=(2, 3), writeable=True)
    return every[:, :, ::stride, ::stride].transpose(0, 2, 3, 1, 4, 5)


def add_up(parts, shape, stride):
    """The way back from patches to images. A pixel gets the sum of all the patches that cover it."""
    images, kernel = np.zeros(shape), parts.shape[-1]
    places = patches(images, kernel, stride)
    for y, x in np.ndindex(kernel, kernel):
        places[..., y, x] += parts[..., y, x]
    return images
