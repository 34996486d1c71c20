#include "trial/YamlFields.h"

#include "util/Tr.h"

#include <QSet>

namespace reins::trial {

YamlFields::YamlFields(const YAML::Node &map, const QString &what, const QStringList &keys)
    : m_mark(map.Mark())
    , m_what(what)
{
    if (!map.IsMap()) {
        throw Mistake(m_mark, keys.isEmpty()
                                  ? Tr::tr("%1 should be names with values, as in \"name: value\".").arg(what)
                                  : Tr::tr("%1 should have keys such as %2.").arg(what, keys.join(", ")));
    }
    QSet<QString> seen;
    for (const auto &entry : map) {
        const QString key = QString::fromStdString(entry.first.Scalar());
        if (!keys.isEmpty() && !keys.contains(key)) {
            const QString hint =
                entry.second.IsNull() ? Tr::tr(" Put text that has a comma in quotes.") : QString();
            throw Mistake(entry.first.Mark(), Tr::tr("%1 has no key \"%2\". Its keys are %3.%4")
                                                  .arg(what, key.left(60), keys.join(", "), hint));
        }
        if (seen.contains(key))
            throw Mistake(entry.first.Mark(), Tr::tr("%1 is given a second time.").arg(key.left(60)));
        seen.insert(key);
        m_fields.push_back({key, entry.first.Mark(), entry.second});
    }
}

QStringList YamlFields::keys() const
{
    QStringList keys;
    for (const Field &field : m_fields)
        keys.append(field.key);
    return keys;
}

YAML::Node YamlFields::node(const QString &key) const
{
    const auto field = std::ranges::find(m_fields, key, &Field::key);
    return field == m_fields.end() ? YAML::Node() : field->value;
}

Mistake YamlFields::mistake(const QString &key, const QString &text) const
{
    const auto field = std::ranges::find(m_fields, key, &Field::key);
    return {field == m_fields.end() ? m_mark : field->mark, text};
}

QString YamlFields::text(const QString &key) const
{
    const YAML::Node value = node(key);
    if (value.IsNull())
        return {};
    if (!value.IsScalar() || value.Tag().size() > 1)
        throw mistake(key, Tr::tr("%1 should be text. Put it in quotes.").arg(key));
    return QString::fromStdString(value.Scalar());
}

QString YamlFields::requiredText(const QString &key) const
{
    QString value = text(key).trimmed();
    if (value.isEmpty())
        throw mistake(key, Tr::tr("%1 needs \"%2\".").arg(m_what, key));
    return value;
}

std::optional<double> YamlFields::number(const QString &key, double most) const
{
    if (!has(key))
        return std::nullopt;
    bool isNumber = false;
    const double value = text(key).toDouble(&isNumber);
    if (isNumber && value >= 0 && value <= most)
        return value;
    throw mistake(key, Tr::tr("%1 takes a number from 0 to %2, such as 0.5, not \"%3\".")
                           .arg(key, QString::number(most), text(key).left(40)));
}

int YamlFields::count(const QString &key, int most, int otherwise) const
{
    const int value = text(key).toInt();
    if (keys().contains(key) && (value < 1 || value > most)) {
        throw mistake(key, Tr::tr("%1 takes a whole number from 1 to %2, not \"%3\".")
                               .arg(key, QString::number(most), text(key).left(40)));
    }
    return has(key) ? value : otherwise;
}

std::vector<YAML::Node> YamlFields::list(const QString &key, int most) const
{
    const YAML::Node value = node(key);
    if (!value.IsSequence() || value.size() == 0)
        throw mistake(key,
                      Tr::tr("List the %1 under \"%1:\", each on a line that starts with \"- \".").arg(key));
    if (std::cmp_greater(value.size(), most))
        throw mistake(key, Tr::tr("There are more than %1 %2.").arg(most).arg(key));
    return {value.begin(), value.end()};
}

} // namespace reins::trial
