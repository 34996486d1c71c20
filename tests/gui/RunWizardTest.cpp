#include "ui/wizard/RunWizard.h"
#include "FormDriver.h"
#include "Screenshots.h"
#include "config/AgentFile.h"
#include "engine/Engine.h"
#include "support/Await.h"
#include "support/Files.h"
#include "support/ScriptedModel.h"
#include "support/TestRegistry.h"
#include "ui/wizard/RunSettingsDialog.h"
#include "util/Json.h"

#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QScopeGuard>
#include <QSpinBox>
#include <QTemporaryDir>

namespace reins::test {

class RunWizardTest : public QObject
{
    Q_OBJECT

    struct Parts
    {
        QTemporaryDir folder;
        ScriptedModel server;
        Engine engine{folder.filePath("data")};
        RunWizard wizard{&engine};
    };

    struct Fixture : Parts, FormDriver
    {
        Fixture()
            : FormDriver(&wizard)
        {
        }

        void open(const RunOptions &options, const Secrets &secrets = {})
        {
            wizard.setOptions(options, secrets);
            wizard.show();
            QVERIFY(QTest::qWaitForWindowActive(&wizard));
        }

        [[nodiscard]] RunOptions ready() const
        {
            return {.agent = {"Scout", "A finder", {"Find it"}},
                    .baseUrl = server.baseUrl(),
                    .model = "scripted"};
        }

        void press(QWizard::WizardButton which) const
        {
            QTest::mouseClick(wizard.button(which), Qt::LeftButton);
        }

        void chooseFile(const char *button, const QString &path)
        {
            click(button);
            auto *dialog = wizard.findChild<QFileDialog *>();
            // The first clears the chosen file; the second is needed while the field has the keyboard.
            dialog->selectFile(path);
            dialog->findChild<QLineEdit *>("fileNameEdit")->setText(path);
            static_cast<QDialog *>(dialog)->accept();
            QTRY_VERIFY(wizard.findChild<QFileDialog *>() == nullptr);
        }

        void shoot(const QString &name) { saveLightAndDark(&wizard, "wizard-" + name); }
    };

    static HttpResponse listOf(const QString &model, int delayMs = 0)
    {
        const QJsonObject list{{"data", QJsonArray{QJsonObject{{"id", model}}}}};
        return {.chunks = {toJsonText(list)}, .delayMs = delayMs};
    }

private slots:
    void setsUpARun()
    {
        Fixture f;
        QVERIFY(f.wizard.options().holdPrompts);
        f.server.setModels({"gpt-4o", "text-embedding-3-small", "gpt-4o-mini"});
        f.open({.baseUrl = "", .holdPrompts = true});
        f.fill("server", f.server.baseUrl());
        f.fill("key", "sk-typed");
        QTRY_COMPARE(f.wizard.options().model, "gpt-4o-mini");
        QCOMPARE(f.get<QComboBox>("model")->count(), 2);
        QVERIFY(f.get<QLabel>("priceText")->text().startsWith("$0.15 in and $0.60 out"));

        f.server.say("OK");
        f.click("testConnection");
        QTRY_VERIFY(f.messages().contains("The connection works"));
        QCOMPARE(f.server.requests().last().headers["authorization"], "Bearer sk-typed");
        f.shoot("model");
        f.press(QWizard::NextButton);

        const AgentProfile drafted{
            "Rail planner", "Plans train journeys", {"Compare passes", "Write plan.md"}};
        f.server.say(QString::fromUtf8(toJsonText(drafted.toJson())));
        f.fill("task", "Plan a week in Japan by train");
        f.click("draftAgent");
        QTRY_COMPARE(f.wizard.options().agent, drafted);
        QVERIFY(promptOf(f.server.requests().last()).contains("Plan a week in Japan by train"));
        f.shoot("agent");
        f.press(QWizard::NextButton);

        f.shoot("run");
        f.fill("workspace", f.folder.filePath("work"));
        f.click("approve_reads");
        f.fill("maxSteps", "7");
        f.click("sandboxNetwork");
        f.fill("grantedVariables", "LANG, $TZ");
        f.chooseFile("addFolder", f.folder.path());
        f.press(QWizard::FinishButton);
        QCOMPARE(f.wizard.result(), QDialog::Accepted);
        const RunOptions expected{
            .task = "Plan a week in Japan by train",
            .agent = drafted,
            .baseUrl = f.server.baseUrl(),
            .model = "gpt-4o-mini",
            .workspace = f.folder.filePath("work"),
            .approval = {.mode = ApprovalMode::Reads},
            .sandbox = {.network = true, .folders = {f.folder.path()}, .variables = {"LANG", "TZ"}},
            .holdPrompts = true,
            .maxSteps = 7,
            .messagesRenewSteps = false};
        QCOMPARE(f.wizard.options().toJson(), expected.toJson());
        QVERIFY(await(f.engine.start(f.wizard.options(), f.wizard.secrets())).has_value());
    }

    void offersAttemptsOnlyWithACheck()
    {
        Fixture f;
        f.open(f.ready());
        f.press(QWizard::NextButton);
        QVERIFY(f.get("attempts")->isVisible() && !f.get("attempts")->isEnabled());
        f.fill("check", "make test");
        QTest::keyClick(f.get("attempts"), Qt::Key_Up);
        QCOMPARE(f.get<QSpinBox>("attempts")->text(), "Best of 2");
        QCOMPARE(f.wizard.options().attempts, 2);
        f.fill("check", "");
        QCOMPARE(f.wizard.options().attempts, 1);
    }

    void completesAnAddressThatLacksItsPath()
    {
        const HttpServer server([](const HttpRequest &request) {
            return request.target == "/v1/models" ? listOf("found") : HttpResponse{.status = 404};
        });
        Fixture f;
        f.open({.baseUrl = ""});
        f.fill("server", server.url() + '/');
        QTRY_COMPARE(f.wizard.options().model, "found");
        QCOMPARE(f.wizard.options().baseUrl, server.url() + "/v1");
        QCOMPARE(f.messages(), "");
    }

    void makesRoomForTheServersWindow()
    {
        const HttpServer server([](const HttpRequest & /*request*/) {
            return HttpResponse{.chunks = {R"({"data": [{"id": "wide", "max_model_len": 1000000}]})"}};
        });
        Fixture f;
        f.open({.baseUrl = server.url() + "/v1"});
        const auto *box = f.get<QSpinBox>("contextWindow");
        QTRY_VERIFY(box->text().contains("The server's"));
        QTRY_VERIFY(box->width() >= box->sizeHint().width());
    }

    void forgetsATestWhenItIsOpenedAgain()
    {
        Fixture f;
        f.open(f.ready());
        f.server.say("OK");
        f.click("testConnection");
        QTRY_VERIFY(f.messages().contains("The connection works"));
        f.wizard.hide();
        f.open(f.ready());
        QTRY_COMPARE(f.messages(), "");
    }

    void putsTheKeyboardInTheTask_data()
    {
        QTest::addColumn<QString>("strategy");
        QTest::newRow("with an agent") << "autogpt";
        QTest::newRow("without") << "react";
    }

    void putsTheKeyboardInTheTask()
    {
        QFETCH(const QString, strategy);
        Fixture f;
        f.open({.strategy = strategy, .baseUrl = f.server.baseUrl(), .model = "scripted"});
        f.press(QWizard::NextButton);
        QTest::keyClicks(f.wizard.focusWidget(), "Find a tram");
        QCOMPARE(f.wizard.options().task, "Find a tram");
    }

    void saysWhetherTheWorkspaceIsThere()
    {
        Fixture f;
        f.open(f.ready());
        f.press(QWizard::NextButton);
        f.press(QWizard::NextButton);
        makeFile(f.folder.filePath("shop/sales.csv"), "1");
        f.fill("workspace", f.folder.filePath("shpo"));
        QVERIFY(f.get<QLabel>("workspaceHint")->text().contains("no such folder"));
        f.fill("workspace", f.folder.filePath("shop"));
        QVERIFY(f.get<QLabel>("workspaceHint")->text().contains("files in this folder"));
        f.shoot("workspace");
    }

    void losesNothingOnBackOrCancel()
    {
        Fixture f;
        RunOptions given = f.ready();
        given.temperature = 0.3;
        given.price = Price{0.12345, 0.01, 2};
        given.budget = 0.125;
        given.approval.deny = {"delete_file"};
        given.sandbox.memoryMiB = 512;
        f.open(given, {"key"});
        f.press(QWizard::NextButton);
        f.fill("agentName", "Renamed");
        f.press(QWizard::BackButton);
        f.press(QWizard::NextButton);
        f.press(QWizard::CancelButton);
        QVERIFY(!f.wizard.isVisible());
        f.wizard.show();

        QCOMPARE(f.wizard.currentId(), 1);
        given.agent.name = "Renamed";
        QCOMPARE(f.wizard.options().toJson(), given.toJson());
        QCOMPARE(f.wizard.secrets().modelKey, "key");
    }

    void keepsAKeyFromAnotherServerUntilAsked()
    {
        Fixture f;
        const HttpServer other([](const HttpRequest &) { return listOf("other"); });
        f.open(f.ready(), {"sk-first"});
        f.fill("server", other.url() + "/v1");
        QTRY_COMPARE(f.wizard.options().model, "other");
        QVERIFY(!other.requests().last().headers.contains("authorization"));
        QCOMPARE(f.wizard.secrets().modelKey, "");

        f.fill("server", f.server.baseUrl());
        QCOMPARE(f.wizard.secrets().modelKey, "sk-first");
        f.fill("server", other.url() + "/v1");
        f.click("reuseKey");
        // The request without a key, made a moment before, may arrive last.
        QTRY_VERIFY(std::ranges::any_of(other.requests(), [](const HttpRequest &request) {
            return request.headers.value("authorization") == "Bearer sk-first";
        }));
    }

    void ignoresALateListAndKeepsATypedModel()
    {
        Fixture f;
        const HttpServer slow([](const HttpRequest &) { return listOf("late", 300); });
        f.open({.baseUrl = slow.url() + "/v1"});
        f.fill("model", "mine");
        f.fill("server", f.server.baseUrl());
        QVERIFY(await(f.engine.listModels({slow.url() + "/v1", {}})).has_value());
        QApplication::processEvents();
        QTRY_COMPARE(f.get<QComboBox>("model")->itemText(0), "scripted");
        QCOMPARE(f.wizard.options().model, "mine");
        QCOMPARE(f.get<QLabel>("priceText")->text(), "Price unknown");
        QCOMPARE(f.wizard.options().budget, 0);
    }

    void showsAFailedTestAndAFailedDraft()
    {
        Fixture f;
        f.open(f.ready(), {"sk-wrong"});
        f.server.respond(errorOf(401, "Incorrect API key"));
        f.click("testConnection");
        QTRY_VERIFY2(f.messages().contains("Incorrect API key"), qPrintable(f.messages()));
        f.press(QWizard::NextButton);
        f.server.respond(errorOf(403, "Not for you"));
        f.fill("task", "Anything");
        f.click("draftAgent");
        QTRY_VERIFY2(f.messages().contains("Not for you"), qPrintable(f.messages()));
        QCOMPARE(f.wizard.options().agent, f.ready().agent);
    }

    void loadsAndSavesAgentFiles()
    {
        Fixture f;
        f.open(f.ready());
        f.press(QWizard::NextButton);
        makeFile(f.folder.filePath("empty.yaml"), "");
        f.chooseFile("loadAgent", f.folder.filePath("empty.yaml"));
        QVERIFY2(f.messages().contains("empty.yaml"), qPrintable(f.messages()));
        QCOMPARE(f.wizard.options().agent, f.ready().agent);

        const AgentFile file{{"Chef", "Cooks", {"a", "b: c", "d\ne", "f", "g", "h"}}, 2.5};
        QVERIFY(file.save(f.folder.filePath("in.yaml")).has_value());
        f.chooseFile("loadAgent", f.folder.filePath("in.yaml"));
        f.chooseFile("saveAgent", f.folder.filePath("out.yaml"));
        QCOMPARE(contentOf(f.folder.filePath("out.yaml")), contentOf(f.folder.filePath("in.yaml")));
        f.click("restoreAgent");
        QCOMPARE(f.wizard.options().agent, f.ready().agent);
    }

    void saysWhatIsMissing_data()
    {
        QTest::addColumn<int>("page");
        QTest::addColumn<QByteArray>("field");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        QTest::newRow("no URL") << 0 << QByteArray("server") << "" << "is not the URL of a model server";
        QTest::newRow("no goal") << 1 << QByteArray("goal1") << " " << "at least one goal";
        QTest::newRow("relative workspace") << 2 << QByteArray("workspace") << "work" << "full path";
        QTest::newRow("home as workspace") << 2 << QByteArray("workspace") << "~" << "home folder";
        QTest::newRow("budget without price") << 2 << QByteArray("budget") << "3" << "needs the model";
        QTest::newRow("variable with value")
            << 2 << QByteArray("grantedVariables") << "A=b" << "only the names";
    }

    void saysWhatIsMissing()
    {
        QFETCH(const int, page);
        QFETCH(const QByteArray, field);
        QFETCH(const QString, text);
        QFETCH(const QString, message);
        Fixture f;
        const auto restoreHome = qScopeGuard([home = qgetenv("HOME")] { qputenv("HOME", home); });
        qputenv("HOME", f.folder.path().toUtf8());
        f.open(f.ready());
        for (int i = 0; i < page; ++i)
            f.press(QWizard::NextButton);
        f.fill(field.constData(), text);
        f.press(page == 2 ? QWizard::FinishButton : QWizard::NextButton);
        QVERIFY(f.wizard.isVisible());
        QCOMPARE(f.wizard.currentId(), page);
        QVERIFY2(f.messages().contains(message), qPrintable(f.messages()));
    }

    void reopensWithAStartFailure()
    {
        Fixture f;
        f.wizard.setOptions(f.ready(), {});
        f.wizard.showProblem("Another run is using this workspace.");
        QCOMPARE(f.wizard.currentId(), 2);
        QCOMPARE(f.messages(), "Another run is using this workspace.");
        f.click("noSandbox");
        f.shoot("problem");
        QVERIFY(f.wizard.height() <= 680);
    }

    void changesSettingsBeforeAResume()
    {
        Fixture f;
        RunOptions given = f.ready();
        given.workspace = f.folder.path();
        RunSettingsDialog dialog(&f.engine, given, {"key"});
        dialog.showPageFor(StopCause::StepLimit);
        dialog.show();
        QVERIFY(QTest::qWaitForWindowActive(&dialog));
        const FormDriver ui(&dialog);
        QVERIFY(ui.get("maxSteps")->hasFocus());
        ui.fill("maxSteps", "80");
        ui.fill("budget", "2");
        ui.click("resumeWithSettings");
        QVERIFY(ui.messages().contains("needs the model"));
        saveScreenshot(&dialog, "settings-limits");

        dialog.showPageFor(StopCause::Server);
        ui.click("ownPrice");
        ui.fill("inputPrice", "1");
        ui.fill("outputPrice", "4");
        ui.fill("key", "new");
        ui.click("resumeWithSettings");
        QCOMPARE(dialog.result(), QDialog::Accepted);
        given.maxSteps = 80;
        given.messagesRenewSteps = false;
        given.budget = 2;
        given.price = Price{1, 1, 4};
        QCOMPARE(dialog.options().toJson(), given.toJson());
        QCOMPARE(dialog.secrets().modelKey, "new");
    }
};

REINS_TEST(RunWizardTest)

} // namespace reins::test

#include "RunWizardTest.moc"
