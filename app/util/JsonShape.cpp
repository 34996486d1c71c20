#include "util/JsonShape.h"

#include <algorithm>

namespace reins {

JsonShape JsonShape::of(QByteArrayView json)
{
    JsonShape shape;
    qint64 depth = 0;
    bool inString = false;
    bool escaped = false;
    for (const char byte : json) {
        if (inString) {
            inString = escaped || byte != '"';
            escaped = !escaped && byte == '\\';
            continue;
        }
        inString = byte == '"';
        const bool opens = byte == '{' || byte == '[';
        depth += int{opens} - int{byte == '}' || byte == ']'};
        shape.depth = std::max(shape.depth, depth);
        shape.values += int{opens || byte == ','};
    }
    return shape;
}

} // namespace reins
