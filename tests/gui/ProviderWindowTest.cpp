#include "Screenshots.h"
#include "WindowRig.h"
#include "config/Settings.h"
#include "support/Files.h"
#include "support/TestRegistry.h"
#include "ui/wizard/RunWizard.h"
#include "util/Json.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QSpinBox>

namespace reins::test {

class ProviderWindowTest : public QObject
{
    Q_OBJECT

    static void chooseProvider(const WindowRig &rig, const QString &title)
    {
        auto *box = rig.find<QComboBox>("provider");
        box->setCurrentText(title);
        emit box->activated(box->currentIndex());
    }

private slots:
    void cleanup()
    {
        qunsetenv("OPENAI_API_KEY");
        qunsetenv("OPENAI_BASE_URL");
    }

    void offersWhatTheUserHas()
    {
        const ScriptedModel keyed;
        qputenv("OPENAI_API_KEY", "sk-of-the-environment");
        qputenv("OPENAI_BASE_URL", keyed.baseUrl().toUtf8());
        ScriptedModel ollama;
        ollama.setModels({"qwen3:0.6b", "qwen3:8b"});
        const QJsonObject loaded{{"name", "qwen3:0.6b"}, {"context_length", 640}};
        ollama.serve("/api/ps", {.chunks = {toJsonText(QJsonObject{{"models", QJsonArray{loaded}}})}});
        const HttpServer website(
            [](const HttpRequest & /*request*/) { return HttpResponse{.chunks = {"<html>"}}; });

        WindowRig rig;
        rig.window->lookForServersAt({{website.url() + "/v1"}, {ollama.baseUrl()}});
        rig.window->welcome();
        QVERIFY(rig.shows("foundServers", "Ollama is running at 127.0.0.1"));
        QVERIFY(rig.shows("foundServers", "OPENAI_API_KEY is set"));
        QCOMPARE(rig.text("foundServers").count("is running"), 1);
        auto *wizard = rig.find<RunWizard>("runWizard");
        QCOMPARE(wizard->secrets().modelKey, "");

        QVERIFY(rig.click("use " + QUrl(keyed.baseUrl()).authority()));
        QVERIFY(rig.shows("keyHint", "From OPENAI_API_KEY"));
        QTRY_COMPARE(keyed.allRequests().value(0).headers.value("authorization"),
                     "Bearer sk-of-the-environment");

        QVERIFY(rig.click("use Ollama"));
        QTRY_COMPARE(wizard->options().model, "qwen3:0.6b");
        QCOMPARE(rig.find<QComboBox>("provider")->currentText(), "Ollama");
        QTRY_COMPARE(rig.find<QSpinBox>("contextWindow")->text(), "The server's (640 tokens)");
        QCOMPARE(rig.find<QComboBox>("cheapModel")->count(), 2);
        saveLightAndDark(wizard, "wizard-found");
        for (const HttpRequest &request : ollama.allRequests() + website.requests() + rig.model.allRequests())
            QVERIFY(!request.headers.contains("authorization"));
    }

    void speaksAsTheChosenProviderAndSaysWhereTheKeyStays()
    {
        WindowRig rig;
        rig.window->welcome();
        auto *wizard = rig.find<RunWizard>("runWizard");
        QVERIFY(wizard);
        chooseProvider(rig, "Azure OpenAI");
        QCOMPARE(rig.text("server"), "");
        QVERIFY(rig.type("server", rig.model.baseUrl()));
        QVERIFY(rig.type("key", "azure-0123456789"));
        QVERIFY(rig.type("cheapModel", "small"));
        wizard->next();
        QVERIFY(rig.type("agentName", "Scout") && rig.type("agentRole", "a clerk")
                && rig.type("goal1", "Rest"));
        wizard->next();
        rig.model.finish("Rested.");
        QTest::mouseClick(wizard->button(QWizard::FinishButton), Qt::LeftButton);

        QVERIFY2(rig.shows("keyProblem", "in memory only"), qPrintable(rig.text("keyProblem")));
        QVERIFY(rig.click("sendPrompt"));
        QVERIFY(rig.finishes());
        rig.screenshot("no-keychain");
        QCOMPARE(rig.model.requests().constLast().headers.value("api-key"), "azure-0123456789");
        const RunOptions saved = loadDefaults(rig.engine->dataFolder());
        QCOMPARE(saved.profile, "azure");
        QCOMPARE(saved.cheapModel, "small");
        QCOMPARE(wizard->secrets().modelKey, "azure-0123456789");
        rig.restart();
        QCOMPARE(filesHolding(rig.folder.path(), "azure-0123456789"), QStringList());
    }

    void startsWhenTheKeychainHasGone()
    {
        WindowRig rig;
        setKeyStored(rig.engine->dataFolder(), "BRAVE_API_KEY", true);
        rig.restart();
        rig.model.finish("Done.");
        rig.start();
        QVERIFY(rig.shows("keyProblem", "cannot be read"));
        QTRY_COMPARE(rig.stateOf("Scout"), "Finished, 1 step");
    }
};

REINS_TEST(ProviderWindowTest)

} // namespace reins::test

#include "ProviderWindowTest.moc"
