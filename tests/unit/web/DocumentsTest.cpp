#include "web/Documents.h"
#include "support/Files.h"
#include "support/TestRegistry.h"

#include <QTest>

namespace reins::test {

class DocumentsTest : public QObject
{
    Q_OBJECT

    static Page read(const QByteArray &body, const QString &type = "text/html",
                     const QByteArray &charset = {})
    {
        const Result<Page> page = readResponse(
            {.url = QUrl("https://a.example/x/y"), .mediaType = type, .charset = charset, .body = body}, {});
        return page ? *page : Page{.text = page.error()};
    }

private slots:
    void keepsTheMainTextAndAllLinks()
    {
        const Page page = read(contentOf(":/data/web/article.html"));
        QCOMPARE(page.title, "Tides & moons");
        QCOMPARE(
            page.text,
            "# Tides\n\nThe highest tide, in the Bay of Fundy, is 16 m. See the tide tables, or write.\n\n"
            "- Spring\n\n- Neap\n\n| Port | Low | High\n| Alma | | 12\n\nif high:\n    wait()\n\nTop Share "
            "Again");
        QStringList links;
        for (const PageLink &link : page.links)
            links.append(link.text + ' ' + link.url);
        QCOMPARE(links, QStringList({"the tide tables https://a.example/tables?y=1&m=2",
                                     "Site banner https://a.example/",
                                     "Menu entry https://a.example/guide/menu.html"}));
        QVERIFY(!page.needsScripts);
    }

    void readsText_data()
    {
        QTest::addColumn<QByteArray>("body");
        QTest::addColumn<QString>("type");
        QTest::addColumn<QByteArray>("charset");
        QTest::addColumn<QString>("text");
        const auto row = [](const char *name, const QByteArray &body, const char *type, const char *charset,
                            const QString &text) {
            QTest::newRow(name) << body << QString::fromLatin1(type) << QByteArray(charset) << text;
        };
        row("undeclared", "caf\xC3\xA9", "text/html", "", "caf\u00E9");
        row("latin-1", "\x93\xE9\x80\x94", "text/html", "iso-8859-1", "\u201C\u00E9\u20AC\u201D");
        row("header", "\x93\xFA\x96\x7B", "text/html", "shift_jis", "\u65E5\u672C");
        row("meta", "<meta charset=\"windows-1251\">\xE4\xE0", "text/html", "", "\u0434\u0430");
        row("meta without quotes", "<meta charset=windows-1251>\xE4\xE0", "text/html", "", "\u0434\u0430");
        row("http-equiv", "<meta http-equiv=\"Content-Type\" content=\"text/html; charset=koi8-r\">\xC4\xC1",
            "text/html", "", "\u0434\u0430");
        row("header over meta", "<meta charset=\"windows-1251\">\xC3\xA9", "text/html", "utf-8", "\u00E9");
        row("BOM over header", "\xEF\xBB\xBF\xC3\xA9", "text/html", "iso-8859-1", "\u00E9");
        row("XML declaration", "<?xml version=\"1.0\" encoding=\"windows-1251\"?><a>\xE4\xE0</a>",
            "application/rss+xml", "",
            "<?xml version=\"1.0\" encoding=\"windows-1251\"?><a>\u0434\u0430</a>");
        row("numbered list", "<ol><li>a<ul><li>b</ul><li>c</ol><ol start=9 reversed><li>d<li>e</ol>",
            "text/html", "", "1. a\n- b\n2. c\n9. d\n8. e");
        row("unknown charset", "\xC3\xA9", "text/plain", "nonsense", "\u00E9");
        row("plain text", "a <b>  c", "text/plain", "", "a <b>  c");
        row("no type", "<html><body><p>Hi</p>", "", "", "Hi");
        row("all in a menu", "<nav>Only this</nav>", "text/html", "", "Only this");
        row("deep", QByteArray("<span>").repeated(200'000) + "Deep", "text/html", "", "Deep");
        row("pdf", contentOf(":/data/web/tides.pdf"), "application/octet-stream", "",
            "[Page 1]\nThe highest tide is 16 metres.\nSecond line.");
        row("damaged pdf", "%PDF-1.4 and no more", "application/pdf", "",
            "The PDF is damaged and cannot be read.");
        row("picture with no type", "\x89PNG\r\n\x1A\n\x01\x02", "", "",
            "This is a picture (image/png). Only pages, text and PDF can be read.");
    }

    void readsText()
    {
        QFETCH(QByteArray, body);
        QFETCH(QString, type);
        QFETCH(QByteArray, charset);
        QTEST(read(body, type, charset).text, "text");
    }
};

REINS_TEST(DocumentsTest)

} // namespace reins::test

#include "DocumentsTest.moc"
