#include "util/JsonShape.h"

#include <algorithm>
#include <array>

namespace reins {

JsonShape JsonShape::of(QByteArrayView json)
{
    JsonShape shape;
    qint64 depth = 0;
    // By depth, the keys of the object that is open. Anything deeper is past every limit.
    std::array<qint64, 256> keys{};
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
        if (byte == '{' || byte == ':') {
            qint64 &count = keys.at(std::clamp<qint64>(depth, 0, std::ssize(keys) - 1));
            count = byte == '{' ? 0 : count + 1;
            shape.mostKeys = std::max(shape.mostKeys, count);
        }
    }
    return shape;
}

} // namespace reins
