def unpack(dtype, shape, text):
    return np.frombuffer(zlib.decompress(base64.b64decode(text)), dtype).reshape(shape)
