#pragma once

#include "util/JsonParser.h"

namespace reins {

/// Once the parser has read the object that a person typed: what is wrong with the text, or nothing. It
/// quotes none of the text, which may hold keys.
QString mistakeInTypedObject(const JsonParser &parser, QStringView text);

} // namespace reins
