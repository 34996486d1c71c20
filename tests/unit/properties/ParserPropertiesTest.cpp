#include "properties/Properties.h"
#include "support/Files.h"
#include "support/TestRegistry.h"

#include <QDir>
#include <QRandomGenerator>
#include <QRegularExpression>
#include <QTest>

namespace reins::test {

class ParserPropertiesTest : public QObject
{
    Q_OBJECT

    QByteArray pick(const QByteArrayList &list) { return list.at(m_random.bounded(list.size())); }

    /// Keeps JSON well-formed, so that what lies behind the syntax is reached.
    void replaceAValue(QByteArray &input)
    {
        static const QRegularExpression scalar("(?<=:|: |\\[)(-?\\d+|\"[^\"\\\\]*\"|true|false|null)");
        static const QByteArrayList values =
            QByteArray("0 -1 1 2 5 90 1.5 2147483648 1e300 [] {} null true [[1],{}] '' '1' 'if' 'error' "
                       "'../a' 'link/a' '\\u0000' '\\ud83c' '__&2.output__'")
                .replace('\'', '"')
                .split(' ');
        const QRegularExpressionMatch match =
            scalar.match(QString::fromLatin1(input), m_random.bounded(input.size() + 1));
        if (match.hasMatch())
            input.replace(match.capturedStart(), match.capturedLength(), pick(values));
    }

    void mutate(QByteArray &input, const QByteArrayList &seeds)
    {
        static const QByteArrayList marks{
            "\n", "\r", "\r\n\r\n", "\"",  "'", "\\",      "{",        "}",
            "[",  "]",  ",",        ":",   " ", "**",      "\n```\n",  "\xFF",
            "🍵", "_",  "\uFEFF",   "\\u", "(", "<think>", "</think>", QByteArray(1, '\0')};
        const qsizetype at = m_random.bounded(input.size() + 1);
        const int length = m_random.bounded(1, 2 << m_random.bounded(7));
        const QByteArray other = pick(seeds);
        switch (m_random.bounded(8)) {
        case 0:
            input.truncate(at);
            break;
        case 1:
            input.remove(at, length);
            break;
        case 2:
            input.insert(at, other.mid(m_random.bounded(other.size()), length));
            break;
        case 3:
        case 4:
            input.insert(at, pick(marks));
            break;
        default:
            replaceAValue(input);
        }
    }

    QRandomGenerator m_random;

private slots:
    void hold_data()
    {
        QTest::addColumn<QString>("parser");
        for (const QString &parser : parserChecks().keys())
            QTest::newRow(qPrintable(parser)) << parser;
    }

    void hold()
    {
        QFETCH(const QString, parser);
        const ParserCheck check = parserChecks().value(parser);
        QByteArrayList seeds;
        for (const QFileInfo &file : QDir(":/data/seeds/" + parser).entryInfoList(QDir::Files)) {
            seeds.append(contentOf(file.filePath()));
            if (const Verdict verdict = check(seeds.last()); !verdict)
                QFAIL(qPrintable(file.fileName() + ": " + verdict.error()));
        }
        QVERIFY(!seeds.isEmpty());

        m_random.seed(qEnvironmentVariableIntValue("REINS_SEED"));
        const int rounds = parser == "imports" ? 600 : 2000;
        int taken = 0;
        for (int round = 0; round < rounds; ++round) {
            QByteArray input = pick(seeds);
            for (int changes = m_random.bounded(1, 4); changes > 0; --changes)
                mutate(input, seeds);
            const Verdict verdict = check(input);
            if (!verdict)
                QFAIL(qPrintable(verdict.error() + '\n'
                                 + QString::fromLatin1(input.toPercentEncoding(" \"{}[]:,"))));
            taken += int{*verdict};
        }
        // Inputs that are all refused, or all taken, would show little.
        QVERIFY2(taken > rounds / 20 && taken < rounds - (rounds / 20), qPrintable(QString::number(taken)));
    }
};

REINS_TEST(ParserPropertiesTest)

} // namespace reins::test

#include "ParserPropertiesTest.moc"
