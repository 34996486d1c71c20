#include "web/AddressRule.h"
#include "support/TestRegistry.h"

#include <QTest>

namespace reins::test {

class AddressRuleTest : public QObject
{
    Q_OBJECT

private slots:
    void tellsPublicFromLocal_data()
    {
        QTest::addColumn<bool>("isPublic");
        for (const char *address : {"0.0.0.0",
                                    "127.0.0.1",
                                    "127.255.0.9",
                                    "10.1.2.3",
                                    "172.16.0.1",
                                    "172.31.255.255",
                                    "192.168.1.1",
                                    "169.254.1.1",
                                    "100.64.0.1",
                                    "198.18.0.1",
                                    "224.0.0.1",
                                    "255.255.255.255",
                                    "::",
                                    "::1",
                                    "fe80::1",
                                    "fd00::1",
                                    "fec0::1",
                                    "ff02::1",
                                    "::ffff:127.0.0.1",
                                    "::ffff:10.0.0.1",
                                    "::10.0.0.1",
                                    "64:ff9b::a00:1",
                                    "2002:c0a8:101::",
                                    "2001::1",
                                    "no address"})
            QTest::newRow(address) << false;
        for (const char *address : {"11.0.0.1", "172.15.255.255", "172.32.0.1", "100.128.0.1",
                                    "223.255.255.1", "2a00::1", "::ffff:11.0.0.1", "64:ff9b::b00:1"})
            QTest::newRow(address) << true;
    }

    void tellsPublicFromLocal()
    {
        QTEST(isPublicAddress(QHostAddress(QString::fromLatin1(QTest::currentDataTag()))), "isPublic");
    }

    void readsAddresses_data()
    {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("expected");
        QTest::newRow("no scheme") << " a.example/x " << "https://a.example/x";
        QTest::newRow("no scheme, with a port") << "a.example:8080/x" << "https://a.example:8080/x";
        QTest::newRow("capitals") << "HTTP://A.example/X#part" << "http://a.example/X";
        QTest::newRow("password") << "http://me:pw@a.example/" << "http://a.example/";
        QTest::newRow("address as one number") << "http://2130706433/" << "http://127.0.0.1/";
        QTest::newRow("file") << "file:///notes.txt"
                              << "Only http and https addresses can be read, not file.";
        QTest::newRow("words") << "the tide tables" << "\"the tide tables\" is not a web address.";
        QTest::newRow("empty") << "" << "\"\" is not a web address.";
    }

    void readsAddresses()
    {
        QFETCH(QString, typed);
        const Result<QUrl> url = parseWebAddress(typed);
        QTEST(url ? url->toString() : url.error(), "expected");
    }
};

REINS_TEST(AddressRuleTest)

} // namespace reins::test

#include "AddressRuleTest.moc"
