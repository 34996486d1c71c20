#include "util/JsonInput.h"

#include "util/Tr.h"

namespace reins {

QString mistakeInTypedObject(const JsonParser &parser, QStringView text)
{
    switch (parser.fault()) {
    case JsonParser::Fault::None:
        return text.mid(parser.position()).trimmed().isEmpty()
                   ? QString()
                   : Tr::tr("There is more text after the closing brace.");
    case JsonParser::Fault::RepeatedKey:
        return Tr::tr("The same name is given twice.");
    case JsonParser::Fault::Unclosed:
    case JsonParser::Fault::CutOff:
        return Tr::tr("It ends before a brace, bracket or quote is closed.");
    case JsonParser::Fault::TooDeep:
        return Tr::tr("It is nested more than %1 deep.").arg(JsonParser::deepestNesting);
    case JsonParser::Fault::Syntax:
        break;
    }
    return Tr::tr("This is not valid JSON. Look for a missing comma or a curly quote.");
}

} // namespace reins
