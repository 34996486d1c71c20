#pragma once

// The newer digest interface reads OpenSSL's configuration, and keeps state for each thread.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/crypto.h>
#include <openssl/sha.h>
