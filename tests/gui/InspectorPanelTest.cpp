#include "ui/inspector/InspectorPanel.h"
#include "FormDriver.h"
#include "Screenshots.h"
#include "engine/Engine.h"
#include "support/Await.h"
#include "support/ScriptedModel.h"
#include "support/TestRegistry.h"
#include "ui/editor/CodeEditor.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QComboBox>
#include <QJsonDocument>
#include <QMenu>
#include <QScrollBar>
#include <QTabWidget>
#include <QTemporaryDir>
#include <QToolButton>
#include <QTreeView>

namespace reins::test {

class InspectorPanelTest : public QObject
{
    Q_OBJECT

    enum Tab : quint8 { Messages, Parameters, Json, Reply };

    struct Parts
    {
        QTemporaryDir folder;
        ScriptedModel server;
        Engine engine{folder.filePath("data")};
        QString run;
        QList<Event> events;
        QList<Hold> holds;
        InspectorPanel panel{&engine};
    };

    /// Feeds the panel as the window does.
    struct Fixture : Parts, FormDriver
    {
        Fixture()
            : FormDriver(&panel)
        {
            new QAbstractItemModelTester(requests()->model(), &panel);
            new QAbstractItemModelTester(get<QTreeView>("sections")->model(), &panel);
            connect(&engine, &Engine::recorded, &panel, [this](const Event &event) {
                if (std::exchange(run, event.run).isEmpty())
                    panel.setRun({.id = run});
                events.append(event);
                panel.addEvents({event});
            });
            connect(&engine, &Engine::held, &panel, [this](const Hold &hold) {
                holds.append(hold);
                panel.setHolds(holds);
            });
            connect(&engine, &Engine::released, &panel, [this](const QString &, qint64 id) {
                holds.removeIf([id](const Hold &hold) { return hold.id == id; });
                panel.setHolds(holds);
            });
            panel.resize(480, 620);
            panel.show();
        }

        void start(bool hold = true, const QString &model = "gpt-4o-mini")
        {
            options = {.agent = {"Scout", "A finder", {"Look\r\naround  ", "Walk 10\u00a0km, \"{quickly}\""}},
                       .baseUrl = server.baseUrl(),
                       .model = model,
                       .contextWindow = 8192,
                       .workspace = folder.filePath("work"),
                       .approval = {.mode = ApprovalMode::All},
                       .holdPrompts = hold};
            QVERIFY(QTest::qWaitForWindowActive(&panel));
            QVERIFY(await(engine.start(options, {})).has_value());
            QTRY_VERIFY(hold ? heldAt(1) : count(EventType::End) == 1);
        }

        [[nodiscard]] bool heldAt(int step) const { return !holds.isEmpty() && holds.last().step == step; }
        [[nodiscard]] qsizetype count(EventType type) const
        {
            return std::ranges::count(events, type, &Event::type);
        }
        [[nodiscard]] QComboBox *requests() const { return get<QComboBox>("requests"); }
        [[nodiscard]] CodeEditor *editor() const { return get<CodeEditor>("sectionEditor"); }
        void turnTo(Tab tab) const { get<QTabWidget>("requestTabs")->setCurrentIndex(tab); }

        [[nodiscard]] QByteArray json() const
        {
            turnTo(Json);
            click("copyJson");
            return QApplication::clipboard()->text().toUtf8();
        }

        void type(const QString &text)
        {
            QVERIFY(panel.editHeld());
            QTest::keyClicks(QApplication::focusWidget(), text);
        }

        void chooseSection(const QString &label) const
        {
            auto *table = get<QTreeView>("sections");
            const QAbstractItemModel *model = table->model();
            table->setCurrentIndex(model->match(model->index(0, 1), Qt::DisplayRole, label).value(0));
        }

        void shoot(const QString &name) { saveLightAndDark(&panel, "inspector-" + name); }

        RunOptions options;
    };

private slots:
    void keepsTheChosenSectionInSight()
    {
        Fixture f;
        f.start();
        const auto *table = f.get<QTreeView>("sections");
        for (const int height : {620, 520}) {
            f.panel.resize(480, height);
            QTest::qWait(50);
            QVERIFY(table->visualRect(table->currentIndex()).bottom() < table->viewport()->height());
        }
        QVERIFY(table->verticalScrollBar()->value() > 0);
    }

    void sendsAnUntouchedRequestAsProposed()
    {
        Fixture f;
        QVERIFY(!f.panel.sendHeld());
        QVERIFY(!f.panel.editHeld());
        f.shoot("empty");
        f.server.finish("Done");
        f.start();
        QVERIFY(!f.editor()->hasFocus());
        QVERIFY(f.messages().contains("this request only"));
        f.chooseSection("goals");
        f.shoot("held");
        f.type("x");
        QTest::keyClick(f.editor(), Qt::Key_Backspace);
        const QByteArray shown = f.json();
        f.shoot("json");

        QVERIFY(f.panel.sendHeld());
        QVERIFY(!f.panel.sendHeld());
        QTRY_COMPARE(f.count(EventType::End), 1);
        QCOMPARE(f.server.requests().first().body, shown);
        QCOMPARE(f.count(EventType::RequestEdited), 0);
    }

    void sendsExactlyWhatIsShown()
    {
        Fixture f;
        f.server.propose("list_files", {{"directory", "."}});
        f.start();
        const QByteArray proposed = f.json();
        const QString use = f.get("usageBar")->accessibleDescription();
        f.type(" Be brief. ");
        QVERIFY(f.get("usageBar")->accessibleDescription() != use);
        f.get<QToolButton>("addMessage")->menu()->actions().at(1)->trigger();
        QTest::keyClicks(f.editor(), "Very well.");
        f.chooseSection("goals");
        const QString goals = f.editor()->text();
        QTest::keyClicks(f.editor(), "!");
        f.turnTo(Parameters);
        f.fill("requestModel", "other");
        f.click("serverTemperature");
        f.fill("requestTemperature", "0.25");
        f.shoot("parameters");
        const QByteArray shown = f.json();
        auto *indented = f.get<CodeEditor>("requestJson");
        QCOMPARE(QJsonDocument::fromJson(indented->utf8()), QJsonDocument::fromJson(shown));
        QApplication::clipboard()->clear();
        indented->selectAll();
        indented->copy();
        QCOMPARE(QApplication::clipboard()->text().toUtf8(), shown);

        f.click("sendRequest");
        QTRY_VERIFY(f.heldAt(2));
        const HttpRequest sent = f.server.requests().first();
        QCOMPARE(sent.body, shown);
        QVERIFY(promptOf(sent).endsWith(" Be brief. \nVery well."));
        QVERIFY(goals.contains("\u00a0") && promptOf(sent).contains('!' + goals));
        QCOMPARE(sent.json().value("model").toString(), "other");
        QCOMPARE(sent.json().value("temperature").toDouble(), 0.25);
        QVERIFY(!f.json().contains("Be brief."));

        f.click("previousRequest");
        QTRY_COMPARE(f.json(), shown);
        f.turnTo(Reply);
        QTRY_VERIFY(f.get<CodeEditor>("replyText")->text().contains("list_files"));
        f.shoot("reply");
        f.click("showProposed");
        QTRY_COMPARE(f.json(), proposed);
    }

    void removesAMessageAndReverts()
    {
        Fixture f;
        f.start(true, "scripted");
        QVERIFY(f.get("usageBar")->accessibleDescription().contains("estimated"));
        const QByteArray proposed = f.json();
        f.turnTo(Messages);
        f.chooseSection("goals");
        f.click("removeMessage");
        QVERIFY(!f.get("removeMessage")->isEnabled());
        QVERIFY(!f.json().contains("Scout"));
        f.click("revertRequest");
        QCOMPARE(f.json(), proposed);
        QVERIFY(!f.get("revertRequest")->isEnabled());
    }

    void keepsAnEditWhileTheUserLooksElsewhere()
    {
        Fixture f;
        f.server.propose("list_files", {{"directory", "."}});
        f.server.finish("Done");
        f.start();
        f.panel.sendHeld();
        QTRY_VERIFY(f.heldAt(2));
        f.type(" Kept.");
        f.click("previousRequest");
        QTRY_COMPARE(f.json(), f.server.requests().first().body);
        f.click("showHeld");
        QVERIFY(f.json().contains(" Kept."));

        f.panel.setRun({.id = "another"});
        QVERIFY(!f.panel.sendHeld());
        f.panel.setRun({.id = f.run});
        f.panel.setHolds(f.holds);
        f.panel.addEvents(f.events);
        QVERIFY(f.json().contains(" Kept."));

        f.engine.stop(f.run);
        QTRY_COMPARE(f.count(EventType::End), 1);
        QVERIFY(await(f.engine.resume(f.run, f.options, {})).has_value());
        QTRY_VERIFY(f.heldAt(2));
        f.click("sendRequest");
        QTRY_COMPARE(f.count(EventType::End), 2);
        QVERIFY(promptOf(f.server.requests().last()).endsWith(" Kept."));
    }

    void stopsHoldingInOneClickAndFollowsTheNewest()
    {
        Fixture f;
        f.server.propose("list_files", {{"directory", "."}});
        f.server.finish("Done");
        f.start();
        QVERIFY(f.get<QAbstractButton>("holdPrompts")->isChecked());
        f.click("sendAndStopHolding");
        QTRY_COMPARE(f.count(EventType::End), 1);
        QVERIFY(!f.get<QAbstractButton>("holdPrompts")->isChecked());
        QTRY_COMPARE(f.json(), f.server.requests().at(1).body);
        QVERIFY(f.editor()->isReadOnly());

        f.click("holdPrompts");
        QVERIFY(await(f.engine.options(f.run))->holdPrompts);
    }

    void showsTheDialectThatFinallyWentOut()
    {
        Fixture f;
        f.server.respond(errorOf(400, "Unsupported parameter: stream_options"));
        f.server.finish("Done");
        f.start(false);
        QVERIFY(f.server.requests().first().body != f.server.requests().last().body);
        QTRY_COMPARE(f.json(), f.server.requests().last().body);
    }

    void staysOnAnOlderRequestAmongThousands()
    {
        constexpr int total = 10'000;
        const auto request = [](int step) {
            Event event(RequestEvent{.purpose = "step"}, EffectKey("1"));
            event.run = "long";
            event.seq = event.step = step;
            return event;
        };
        QList<Event> events;
        for (int step = 1; step <= total; ++step)
            events.append(request(step));
        Fixture f;
        f.panel.setRun({.id = "long"});
        f.panel.addEvents(events);
        QCOMPARE(f.requests()->currentIndex(), total - 1);
        f.panel.showRequest(42);
        f.panel.addEvents({request(total + 1)});
        QVERIFY(f.requests()->currentText().startsWith("Step 42 "));
        // The journal has no such run, and the panel must say so.
        QTRY_VERIFY(!f.messages().isEmpty());
        f.requests()->showPopup();
        QVERIFY(f.requests()->view()->height() < f.panel.height());
        f.requests()->hidePopup();
        f.panel.showRequest(total + 1);
        f.panel.addEvents({request(total + 2)});
        QCOMPARE(f.requests()->currentIndex(), total + 1);
    }
};

REINS_TEST(InspectorPanelTest)

} // namespace reins::test

#include "InspectorPanelTest.moc"
