#pragma once

#include "util/JsonWriter.h"

namespace reins {

/// A JSON value of another type leaves the target as it is.
template <typename T>
void readJsonValue(const QJsonValue &json, T &target);

/// Reads or writes the fields of a struct, so that one function, `describe(JsonFields &, T &)`, does both.
class JsonFields
{
public:
    explicit JsonFields(JsonWriter &writer)
        : m_writer(&writer)
    {
    }
    explicit JsonFields(QJsonObject toRead)
        : m_json(std::move(toRead))
    {
    }

    /// What is being read.
    [[nodiscard]] const QJsonObject &json() const { return m_json; }
    [[nodiscard]] bool isReading() const { return m_writer == nullptr; }

    /// An empty optional is left out.
    template <typename T>
    void field(const char *key, T &value)
    {
        if (isReading())
            readJsonValue(m_json.value(QLatin1StringView(key)), value);
        else
            m_writer->add(key, value);
    }

    /// It is left out while it has its usual value.
    template <typename T>
    void ifSet(const char *key, T &value, const T &usual = {})
    {
        if (isReading() || value != usual)
            field(key, value);
    }

    /// For a value with fromJson(), whose fields stand beside the others.
    template <typename T>
    void merged(T &value)
    {
        if (isReading())
            value = T::fromJson(m_json);
        else if constexpr (WritesItsFields<T>)
            writeFields(*m_writer, value);
        else
            merge(value.toJson());
    }

    void merge(const QJsonObject &fields) { m_writer->merge(fields); }

private:
    QJsonObject m_json;
    JsonWriter *m_writer = nullptr;
};

template <typename T>
concept DescribesItsFields = requires(JsonFields &fields, T &value) { describe(fields, value); };

template <DescribesItsFields T>
    requires(!requires(const T &value, JsonWriter &json) { value.writeFields(json); })
void writeFields(JsonWriter &json, T value)
{
    JsonFields fields(json);
    describe(fields, value);
}

/// Nothing if the JSON value is of another type.
template <typename T>
std::optional<T> plainFromJson(const QJsonValue &json)
{
    const auto when = [](bool fits, T value) {
        return fits ? std::optional(std::move(value)) : std::nullopt;
    };
    if constexpr (std::is_enum_v<T>)
        return enumNamed<T>(json.toString());
    else if constexpr (std::same_as<T, bool>)
        return when(json.isBool(), json.toBool());
    else if constexpr (std::same_as<T, int>)
        return when(json.isDouble(), json.toInt());
    else if constexpr (std::same_as<T, qint64>)
        return when(json.isDouble(), json.toInteger());
    else if constexpr (std::same_as<T, double>)
        return when(json.isDouble(), json.toDouble());
    else if constexpr (std::same_as<T, QString>)
        return when(json.isString(), json.toString());
    else if constexpr (std::same_as<T, QJsonArray>)
        return when(json.isArray(), json.toArray());
    else if constexpr (std::same_as<T, QJsonObject>)
        return when(json.isObject(), json.toObject());
    else if constexpr (std::same_as<T, QJsonValue>)
        return json;
    else
        return json.isObject() ? std::optional<T>(T::fromJson(json.toObject())) : std::nullopt;
}

/// The same. Items of another type are left out of a list or a map.
template <typename T>
std::optional<T> fromJsonValue(const QJsonValue &json)
{
    if constexpr (IsList<T>) {
        T list;
        for (const QJsonValue item : json.toArray()) {
            if (auto read = fromJsonValue<typename T::value_type>(item))
                list.append(std::move(*read));
        }
        return json.isArray() ? std::optional(list) : std::nullopt;
    } else if constexpr (IsMap<T>) {
        T map;
        const QJsonObject object = json.toObject();
        for (auto item = object.begin(); item != object.end(); ++item) {
            if (auto read = fromJsonValue<typename T::mapped_type>(*item))
                map.insert(item.key(), std::move(*read));
        }
        return json.isObject() ? std::optional(map) : std::nullopt;
    } else if constexpr (DescribesItsFields<T>) {
        JsonFields fields(json.toObject());
        T value;
        describe(fields, value);
        return json.isObject() ? std::optional(value) : std::nullopt;
    } else {
        return plainFromJson<T>(json);
    }
}

template <typename T>
void readJsonValue(const QJsonValue &json, T &target)
{
    if constexpr (IsOptional<T>) {
        if (auto read = fromJsonValue<typename T::value_type>(json))
            target = std::move(read);
    } else if (auto read = fromJsonValue<T>(json)) {
        target = std::move(*read);
    }
}

} // namespace reins
