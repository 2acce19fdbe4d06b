/* libcrypto does the arithmetic; this file only makes its input regular. */
/* OpenSSL's newer calls for a digest first read its configuration, which takes a millisecond. */
#define OPENSSL_API_COMPAT 10101

#include "base/codec.h"

#include "base/buf.h"

#include <limits.h>
#include <openssl/evp.h>
#include <openssl/rand.h>
#include <openssl/sha.h>
#include <stdlib.h>
#include <zlib.h>

enum {
    BASE64_GROUP = 4
};

Str codec_sha256(Arena *arena, Str bytes)
{
    unsigned char digest[SHA256_DIGEST_LENGTH];
    SHA256_CTX state;
    SHA256_Init(&state);
    SHA256_Update(&state, bytes.ptr, bytes.len);
    SHA256_Final(digest, &state);
    Buf hex = buf_new(arena);
    for (size_t i = 0; i < sizeof digest; i++)
        buf_format(&hex, "%02x", digest[i]);
    return buf_str(&hex);
}

Str codec_random(Arena *arena)
{
    unsigned char bytes[32];
    return RAND_bytes(bytes, sizeof bytes) == 1
               ? codec_sha256(arena, (Str){(const char *)bytes, sizeof bytes})
               : S("");
}

Str codec_base64_encode(Arena *arena, Str bytes)
{
    enum {
        PIECE_BYTES = 3 * 1024 /* whole groups, so that only the last piece is padded */
    };
    Buf text = buf_new(arena);
    for (; bytes.len; bytes = str_skip(bytes, PIECE_BYTES)) {
        unsigned char digits[PIECE_BYTES / 3 * BASE64_GROUP + 1];
        int count = EVP_EncodeBlock(digits, (const unsigned char *)bytes.ptr,
                                    (int)MIN(bytes.len, (size_t)PIECE_BYTES));
        buf_add(&text, (Str){(const char *)digits, (size_t)count});
    }
    return buf_str(&text);
}

/* The digits alone, in the standard alphabet. */
static bool base64_digits(Str text, Buf *digits)
{
    text = str_trim_end(text, "= \t\r\n");
    buf_reserve(digits, text.len + BASE64_GROUP);
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (ascii_is_alnum(c) || c == '+' || c == '/')
            buf_add_char(digits, c);
        else if (c == '-' || c == '_')
            buf_add(digits, c == '-' ? S("+") : S("/"));
        else if (!ascii_is_space(c))
            return false;
    }
    return digits->len % BASE64_GROUP != 1;
}

bool codec_base64_decode(Arena *arena, Str text, Str *bytes)
{
    Buf digits = buf_new(arena);
    if (text.len > INT_MAX - BASE64_GROUP || !base64_digits(text, &digits))
        return false;
    size_t padding = (BASE64_GROUP - digits.len % BASE64_GROUP) % BASE64_GROUP;
    buf_repeat(&digits, '=', padding);

    unsigned char *decoded = NEW_ARRAY(arena, unsigned char, digits.len / BASE64_GROUP * 3 + 1);
    int size = EVP_DecodeBlock(decoded, (const unsigned char *)digits.ptr, (int)digits.len);
    if (size < 0)
        return false;
    *bytes = (Str){(const char *)decoded, (size_t)size - padding};
    return true;
}

Str codec_deflate(Arena *arena, Str bytes)
{
    uLongf size = compressBound(bytes.len);
    Bytef *deflated = NEW_ARRAY(arena, Bytef, size);
    if (compress2(deflated, &size, (const Bytef *)bytes.ptr, bytes.len, Z_BEST_SPEED) != Z_OK)
        abort(); /* out of memory */
    return (Str){(const char *)deflated, size};
}

bool codec_inflate(Arena *arena, Str deflated, size_t size, Str *bytes)
{
    uLongf made = size;
    Bytef *inflated = NEW_ARRAY(arena, Bytef, size + 1);
    *bytes = (Str){(const char *)inflated, size};
    return uncompress(inflated, &made, (const Bytef *)deflated.ptr, deflated.len) == Z_OK &&
           made == size;
}
