#pragma once

#include <QStringList>

#include <optional>

class QCommandLineParser;

namespace reins {

/// Copies the options that were given into place, and keeps the first complaint. A function that gives a bool
/// says whether its option was given.
class ArgumentReader
{
public:
    explicit ArgumentReader(const QCommandLineParser &parser);

    [[nodiscard]] QString error() const { return m_error; }
    [[nodiscard]] bool has(const QString &name) const;
    [[nodiscard]] QStringList values(const QString &name) const;

    void refuse(const QString &message);
    void refuse(const QString &name, const QString &value, const QString &wanted);

    bool text(const QString &name, QString &target);
    /// Adds those that are new.
    void texts(const QString &name, QStringList &target);
    bool url(const QString &name, QString &target, const QString &example);
    void existingFile(const QString &name, QString &target);
    /// Each host with its port, if it has one. A site's URL and *.example.org will do for a host.
    QStringList hosts(const QString &name);
    void count(const QString &name, int &target, int most);
    /// Refuses what is not one of modelPurposes().
    void checkPurpose(const QString &name, const QString &purpose);

    static std::optional<double> amount(QString value, double most = 1e9);

private:
    const QCommandLineParser &m_parser;
    QString m_error;
};

/// Links stay as they are, since a virtual environment is known by the path of its interpreter. The shell
/// leaves the tilde of --workspace=~/notes alone, so it is expanded here.
QString absoluteArgument(const QString &path);

} // namespace reins
