#include "support/Files.h"

#include <QDir>
#include <QDirIterator>
#include <QStringEncoder>

namespace reins::test {

QByteArray contentOf(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QStringList filesHolding(const QString &folder, const QString &text)
{
    const QByteArray wide = QStringEncoder(QStringEncoder::Utf16LE).encode(text);
    QStringList files;
    for (QDirIterator walk(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
         walk.hasNext();) {
        const QByteArray bytes = contentOf(walk.next());
        if (bytes.contains(text.toUtf8()) || bytes.contains(wide))
            files.append(walk.filePath());
    }
    return files;
}

void makeFile(const QString &path, const QByteArray &content)
{
    QFileInfo(path).dir().mkpath(".");
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size())
        qFatal("Cannot write %s", qPrintable(path));
}

} // namespace reins::test
