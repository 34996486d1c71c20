#pragma once

#include "util/EnumNames.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QMap>
#include <QVarLengthArray>

#include <optional>
#include <string>

namespace reins {

template <typename T>
concept IsOptional = std::same_as<T, std::optional<typename T::value_type>>;
template <typename T>
concept IsList = std::same_as<T, QList<typename T::value_type>>;
template <typename T>
concept IsMap = std::same_as<T, QMap<QString, typename T::mapped_type>>;

void appendJsonString(std::string &text, QStringView string);
void appendJsonValue(std::string &text, const QJsonValue &value);
/// For plain values, enums, lists, maps, and structs that have `writeFields()`, `describe()` or `toJson()`.
template <typename T>
void appendJson(std::string &text, const T &value);

/// Writes an object as the text that QJsonDocument would make of it. It is for what is stored at every step,
/// where building a QJsonObject first took a seventh of the engine's time.
class JsonWriter
{
public:
    JsonWriter();

    /// An empty optional is left out. Of two values for one key, the later counts.
    template <typename T>
    void add(const char *key, const T &value)
    {
        if constexpr (IsOptional<T>) {
            if (value)
                add(key, *value);
        } else {
            if constexpr (std::same_as<T, QJsonValue>) {
                if (value.isUndefined())
                    return;
            }
            const size_t start = m_members.size();
            m_members.append("\"").append(key).append("\":");
            const size_t valueStart = m_members.size();
            appendJson(m_members, value);
            m_spans.append({start, valueStart, m_members.size()});
        }
    }

    template <typename T>
    void addIfSet(const char *key, const T &value)
    {
        if (value != T())
            add(key, value);
    }

    /// A map of texts to values, such as a QJsonObject.
    template <typename Map>
    void merge(const Map &map)
    {
        for (auto member = map.begin(); member != map.end(); ++member) {
            const size_t start = m_members.size();
            appendJsonString(m_members, member.key());
            const size_t valueStart = (m_members += ':').size();
            appendJson(m_members, *member);
            m_spans.append({start, valueStart, m_members.size()});
        }
    }

    void appendTo(std::string &text) const;
    [[nodiscard]] QByteArray text() const;

private:
    struct Span
    {
        size_t start;
        size_t valueStart;
        size_t end;
    };

    /// In the order in which they were added, with nothing between them.
    std::string m_members;
    QVarLengthArray<Span, 16> m_spans;
};

/// JsonFields.h has the like for structs with `describe()`.
template <typename T>
    requires requires(const T &value, JsonWriter &json) { value.writeFields(json); }
void writeFields(JsonWriter &json, const T &value)
{
    value.writeFields(json);
}

template <typename T>
concept WritesItsFields = requires(const T &value, JsonWriter &json) { writeFields(json, value); };

template <typename T>
void appendJson(std::string &text, const T &value)
{
    if constexpr (std::same_as<T, QString>) {
        appendJsonString(text, value);
    } else if constexpr (std::same_as<T, bool>) {
        text += value ? "true" : "false";
    } else if constexpr (std::integral<T>) {
        text += std::to_string(value);
    } else if constexpr (std::is_enum_v<T>) {
        text.append("\"").append(namesOf(value).at(std::to_underlying(value))).append("\"");
    } else if constexpr (IsList<T>) {
        text += '[';
        for (const auto &item : value) {
            if (&item != value.constData())
                text += ',';
            appendJson(text, item);
        }
        text += ']';
    } else if constexpr (IsMap<T>) {
        JsonWriter object;
        object.merge(value);
        object.appendTo(text);
    } else if constexpr (WritesItsFields<T>) {
        JsonWriter object;
        writeFields(object, value);
        object.appendTo(text);
    } else if constexpr (requires { value.toJson(); }) {
        appendJsonValue(text, value.toJson());
    } else {
        appendJsonValue(text, value);
    }
}

/// The value that a text of appendJson() stands for.
QJsonValue parseWrittenJson(QByteArrayView text);

/// Undefined for an empty optional.
template <typename T>
QJsonValue toJsonValue(const T &value)
{
    if constexpr (IsOptional<T>) {
        return value ? toJsonValue(*value) : QJsonValue(QJsonValue::Undefined);
    } else {
        std::string text;
        appendJson(text, value);
        return parseWrittenJson(text);
    }
}

} // namespace reins
