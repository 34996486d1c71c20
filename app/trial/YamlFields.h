#pragma once

#include <QStringList>

#include <optional>

#include <yaml-cpp/yaml.h>

namespace reins::trial {

/// Thrown for what is wrong on a line of a YAML file.
struct Mistake : std::exception
{
    Mistake(const YAML::Mark &mark, QString text)
        : line(std::max(mark.line, 0) + 1)
        , text(std::move(text))
    {
    }

    int line;
    QString text;
};

/// A YAML map whose keys are known, and given once. Everything here throws Mistake.
class YamlFields
{
public:
    /// `what` is such as "A task". With no keys, any will do.
    YamlFields(const YAML::Node &map, const QString &what, const QStringList &keys = {});

    [[nodiscard]] QStringList keys() const;
    [[nodiscard]] bool has(const QString &key) const { return !node(key).IsNull(); }
    /// Null if it is missing.
    [[nodiscard]] YAML::Node node(const QString &key) const;
    /// At the key's line, or else the map's.
    [[nodiscard]] Mistake mistake(const QString &key, const QString &text) const;

    [[nodiscard]] QString text(const QString &key) const;
    [[nodiscard]] QString requiredText(const QString &key) const;
    [[nodiscard]] std::optional<double> number(const QString &key, double most) const;
    [[nodiscard]] int count(const QString &key, int most, int otherwise) const;
    [[nodiscard]] std::vector<YAML::Node> list(const QString &key, int most) const;

private:
    struct Field
    {
        QString key;
        YAML::Mark mark;
        YAML::Node value;
    };

    YAML::Mark m_mark;
    QString m_what;
    std::vector<Field> m_fields;
};

} // namespace reins::trial
