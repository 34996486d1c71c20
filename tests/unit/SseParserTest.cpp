#include "llm/SseParser.h"
#include "support/TestRegistry.h"

#include <QTest>

namespace reins::test {

class SseParserTest : public QObject
{
    Q_OBJECT

private slots:
    void readsTheSameHoweverSplit_data()
    {
        QTest::addColumn<QByteArray>("stream");
        QTest::addColumn<QByteArrayList>("expected");
        const auto row = [](const char *name, const QByteArray &stream, const QByteArrayList &expected) {
            QTest::newRow(name) << stream << expected;
        };
        row("plain", "data: a\n\ndata: b\n\n", {"=a", "=b"});
        row("no space, or two", "data:a\n\ndata:  b\n\n", {"=a", "= b"});
        row("CRLF", "data: a\r\ndata: b\r\n\r\n", {"=a\nb"});
        row("CR", "data: a\r\rdata: b\r\r", {"=a", "=b"});
        row("comments and other fields", ": ping\n\nid: 1\nretry: 5\ndata: a\n: b\n\n", {"=a"});
        row("empty data", "data:\n\ndata\n\ndata: a\n\n", {"=a"});
        row("a type lasts one event", "event: error\ndata: a\n\ndata: b\n\n", {"error=a", "=b"});
        row("an error field", "error: a\n\n", {"error=a"});
        row("byte order mark", "\uFEFFdata: \u00E9\n\n", {"=\u00E9"});
        row("no last blank line", "data: a", {"=a"});
    }

    void readsTheSameHoweverSplit()
    {
        QFETCH(QByteArray, stream);
        for (qsizetype step = 1; step <= stream.size(); ++step) {
            SseParser parser;
            QList<SseEvent> events;
            for (qsizetype i = 0; i < stream.size(); i += step)
                events += parser.feed(stream.mid(i, step));
            events += parser.finish();
            QByteArrayList seen;
            for (const SseEvent &event : std::as_const(events))
                seen.append(event.type + '=' + event.data);
            QTEST(seen, "expected");
        }
    }
};

REINS_TEST(SseParserTest)

} // namespace reins::test

#include "SseParserTest.moc"
