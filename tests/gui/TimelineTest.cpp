#include "journal/StoredEvent.h"
#include "support/TestRegistry.h"
#include "ui/timeline/TimelineModel.h"
#include "ui/timeline/TimelineView.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QJsonArray>
#include <QLineEdit>
#include <QScrollBar>
#include <QSignalSpy>
#include <QTest>
#include <QTextBlock>
#include <QTextFrame>

namespace reins::test {

class TimelineTest : public QObject
{
    Q_OBJECT

    static Event eventOf(int step, EventType type, const QJsonObject &data)
    {
        return StoredEvent{.seq = step, .step = step, .type = type, .data = data}.decoded();
    }

    static Event requestOf(int step)
    {
        return eventOf(step, EventType::Request, {{"effect", "step.0"}, {"purpose", "step"}});
    }

    static QList<Event> stepsOf(int first, int last, const QString &output = "Read.")
    {
        QList<Event> events;
        for (int step = first; step <= last; ++step) {
            const QJsonObject args{{"filename", "a.txt"}};
            events +=
                {requestOf(step), eventOf(step, EventType::Reply, {{"effect", "step.0"}}),
                 eventOf(step, EventType::Note,
                         {{"kind", "thoughts"}, {"text", QString("Idea %1.").arg(step)}}),
                 eventOf(step, EventType::Command, {{"effect", "c"}, {"name", "read_file"}, {"args", args}}),
                 eventOf(step, EventType::Result,
                         {{"effect", "c"}, {"name", "read_file"}, {"ok", true}, {"output", output}})};
        }
        return events;
    }

    static PartialReply partOf(int step, const QString &thought, const QString &reasoning = {})
    {
        return {{}, step, EffectKey("step.0"), "step", "{\"thoughts\":{\"text\":\"" + thought, reasoning};
    }

    static void show(TimelineView &view)
    {
        view.resize(600, 400);
        view.show();
        QVERIFY(QTest::qWaitForWindowExposed(&view));
    }

    static QString topLine(const TimelineView &view)
    {
        return view.cursorForPosition({30, 30}).block().text();
    }

    static bool isAtEnd(const TimelineView &view)
    {
        return view.verticalScrollBar()->value() == view.verticalScrollBar()->maximum();
    }

    static void clickOn(TimelineView &view, const QString &text)
    {
        QTextCursor cursor =
            view.document()->find(text, view.document()->characterCount() - 1, QTextDocument::FindBackward);
        cursor.setPosition(cursor.selectionStart() + 1);
        view.setTextCursor(cursor);
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.cursorRect(cursor).center());
    }

private slots:
    void showsWhyAProgramFailed()
    {
        TimelineModel model;
        TimelineView view(&model);
        show(view);
        QList<Event> events = stepsOf(1, 1, QString("frame\n").repeated(29) + "ZeroDivisionError\n");
        ResultEvent failed = *events.last().as<ResultEvent>();
        failed.result.ok = false;
        events.last() = Event(failed, events.last().effect);
        model.addEvents(events);
        QTRY_VERIFY(view.toPlainText().contains("Show all 30 lines\nframe\nZeroDivisionError"));
        clickOn(view, "Show all 30 lines");
        QCOMPARE(view.toPlainText().count("ZeroDivisionError"), 1);
    }

    void readsTheSameLiveAsFromTheJournal()
    {
        QList<Event> events = stepsOf(1, 2);
        const QJsonArray changes{QJsonObject{{"path", "b.txt"}, {"change", "added"}, {"kind", "file"}}};
        events += {eventOf(2, EventType::Files, {{"by", "agent"}, {"changes", changes}}),
                   eventOf(2, EventType::End, {{"status", "finished"}, {"answer", "Forty-two."}})};
        TimelineModel live;
        TimelineModel stored;
        const QAbstractItemModelTester liveTester(&live);
        const QAbstractItemModelTester storedTester(&stored);
        for (const Event &event : std::as_const(events)) {
            live.addEvents({event});
            live.showStream(partOf(event.step, "A draft"));
        }
        stored.addEvents(events);

        QCOMPARE(live.rowCount(), 5);
        for (int row = 0; row < live.rowCount(); ++row)
            QCOMPARE(live.index(row).data(), stored.index(row).data());
        QCOMPARE(live.index(3).data(),
                 "Read · a.txt · done in 0 ms\nResult: Read.\nAdded: b.txt\nSee or undo changes");
        QCOMPARE(live.index(4).data(), "Answer\nForty-two.\nFiles: b.txt");
    }

    void takesUpAStreamAgainAfterAResume()
    {
        TimelineModel model;
        model.addEvents({requestOf(1), eventOf(1, EventType::End, {{"status", "paused"}})});
        QCOMPARE(model.entry(0).state, "not finished");
        model.showStream(partOf(1, "Anew"));
        QCOMPARE(model.index(0).data(), "Step 1 · thinking…\nThought: Anew");
    }

    void foldsReasoningThatIsLeftInTheText()
    {
        TimelineModel model;
        model.addEvents({requestOf(1)});
        const auto folded = [&model] { return model.entry(0).parts.value(0); };
        PartialReply reply = partOf(1, "So");
        const QString answer = std::exchange(reply.text, "<think>\nPrivate mus");
        model.showStream(reply);
        QCOMPARE(folded().text, "Private mus");

        reply.text = "Private musing\n</think>\n" + answer;
        model.showStream(reply);
        QCOMPARE(folded().style, TimelinePart::Style::Folded);
        QCOMPARE(folded().text, "Private musing");
        QCOMPARE(model.entry(0).parts.value(1).text, "So");
    }

    void foldsLongOutputAndReasoning()
    {
        TimelineModel model;
        TimelineView view(&model);
        show(view);
        model.addEvents(stepsOf(1, 1, QString("line\r\n").repeated(29) + "the last line\n") << requestOf(2));
        model.showStream(partOf(2, "So", "Private musing"));
        QVERIFY(!view.toPlainText().contains("the last line"));
        QVERIFY(!view.toPlainText().contains("Private musing"));

        emit view.anchorClicked(QUrl("fold:1/details"));
        clickOn(view, "Show all 30 lines");
        QVERIFY(view.toPlainText().contains("line\nthe last line"));
        QVERIFY(!view.textCursor().hasSelection());
        clickOn(view, "Show less");
        QVERIFY(!view.toPlainText().contains("the last line"));
        clickOn(view, "Show");
        QVERIFY(view.toPlainText().contains("Private musing"));
    }

    void keepsASelectionAcrossStepsWhileAReplyStreams()
    {
        TimelineModel model;
        TimelineView view(&model);
        show(view);
        model.addEvents(stepsOf(1, 20) << requestOf(21));
        model.showStream(partOf(21, "Half of"));
        QTextCursor selection = view.document()->find("Idea 20.");
        selection.setPosition(selection.selectionStart());
        selection.setPosition(view.document()->find("Half of").selectionEnd(), QTextCursor::KeepAnchor);
        view.setTextCursor(selection);
        const QString top = topLine(view);

        model.showStream(partOf(21, "Half of it" + QString(" and more").repeated(100)));
        model.addEvents(stepsOf(22, 30));
        QTest::keyClick(&view, Qt::Key_C, Qt::ControlModifier);
        const QString copied = QApplication::clipboard()->text();
        QVERIFY2(copied.startsWith("Idea 20.\n▸ Read") && copied.endsWith("Half of"), qPrintable(copied));
        QCOMPARE(topLine(view), top);
    }

    void doesNotGrowASelectionThatEndsWithTheText()
    {
        TimelineModel model;
        TimelineView view(&model);
        show(view);
        model.addEvents(stepsOf(1, 2));
        view.selectAll();
        const QString selected = view.textCursor().selectedText();
        model.addEvents(stepsOf(3, 4));
        QCOMPARE(view.textCursor().selectedText(), selected);
    }

    void followsTheEndUnlessScrolledAway()
    {
        TimelineModel model;
        TimelineView view(&model);
        show(view);
        for (int step = 1; step <= 200; ++step)
            model.addEvents(stepsOf(step, step));
        QTRY_VERIFY(isAtEnd(view));
        QVERIFY(view.toPlainText().contains("Idea 200."));
        QVERIFY(!view.toPlainText().contains("Idea 1."));

        QTest::keyClick(&view, Qt::Key_PageUp);
        const QString top = topLine(view);
        model.addEvents(stepsOf(201, 400));
        QCOMPARE(topLine(view), top);

        auto *latest = view.findChild<QWidget *>("jumpToLatest");
        QVERIFY(latest->isVisible());
        QTest::mouseClick(latest, Qt::LeftButton);
        QTRY_VERIFY(isAtEnd(view));
        QVERIFY(view.toPlainText().contains("Idea 400."));
        QVERIFY(!latest->isVisible());
    }

    void keepsThePlaceAndAClickWhenTheEarlierStepsArrive()
    {
        TimelineModel ending;
        TimelineView view(&ending);
        view.awaitWholeRun();
        show(view);
        ending.addEvents(stepsOf(451, 500));
        QTRY_VERIFY(isAtEnd(view));
        const QSignalSpy chosen(&view, &TimelineView::requestChosen);
        emit view.anchorClicked(QUrl("request:499"));
        QCOMPARE(chosen.size(), 0);
        view.verticalScrollBar()->setValue(view.verticalScrollBar()->value() - 200);
        const QString top = topLine(view);
        const int place = view.cursorRect(view.document()->find("Idea 498.")).top();

        TimelineModel whole;
        whole.addEvents(stepsOf(1, 510));
        view.showWholeRun(&whole);
        QCOMPARE(topLine(view), top);
        QCOMPARE(view.cursorRect(view.document()->find("Idea 498.")).top(), place);
        QCOMPARE(chosen.size(), 1);
        QCOMPARE(chosen.first().first(), 499);
        QTest::keyClick(&view, Qt::Key_Home);
        QVERIFY(view.toPlainText().contains("Idea 1."));
    }

    void followsLinksByKeyboardAndIsLeftWithOneTab()
    {
        TimelineModel model;
        model.addEvents(stepsOf(1, 300));
        QWidget window;
        auto *view = new TimelineView(&model, &window);
        auto *after = new QLineEdit(&window);
        view->resize(600, 400);
        window.show();
        QVERIFY(QTest::qWaitForWindowActive(&window));
        view->setFocus();
        QTest::keyClick(view, Qt::Key_End);
        QTest::keyClick(view, Qt::Key_Tab);
        QVERIFY(after->hasFocus());

        view->setFocus();
        const QSignalSpy chosen(view, &TimelineView::requestChosen);
        const QSignalSpy forks(view, &TimelineView::forkWanted);
        for (const Qt::Key key : {Qt::Key_Left, Qt::Key_Left, Qt::Key_Left, Qt::Key_Left, Qt::Key_Right})
            QTest::keyClick(view, key);
        QCOMPARE(view->textCursor().selectedText(), "Inspect");
        QTest::keyClick(view, Qt::Key_Return);
        QTest::keyClick(view, Qt::Key_Right);
        QTest::keyClick(view, Qt::Key_Return);
        QCOMPARE(chosen.value(0).value(0), 300);
        QCOMPARE(forks.value(0).value(0), 300);
    }

    void pagesThroughALongRunWithABoundedText()
    {
        TimelineModel model;
        model.addEvents(stepsOf(1, 10'000));
        TimelineView view(&model);
        show(view);
        QVERIFY(view.toPlainText().contains("Idea 10000."));

        QScrollBar *bar = view.verticalScrollBar();
        QTRY_VERIFY(bar->value() > 0);
        for (int page = 0; page < 30; ++page) {
            const QString first = view.document()->findBlockByNumber(2).text();
            bar->setValue(0);
            QVERIFY(bar->value() > 0);
            const QRect place = view.cursorRect(view.document()->find(first));
            QVERIFY2(place.top() > 0 && place.top() < 100, "What was at the top must stay in view.");
        }
        QVERIFY(view.document()->blockCount() < 500);
        QVERIFY(!view.toPlainText().contains("Idea 10000."));
        for (int page = 0; page < 34; ++page)
            bar->setValue(bar->maximum());
        QVERIFY(view.toPlainText().contains("Idea 10000."));

        QTest::keyClick(&view, Qt::Key_Home);
        QVERIFY(view.toPlainText().trimmed().startsWith("▾ Step 1 "));
        QTest::keyClick(&view, Qt::Key_End);
        QVERIFY(view.toPlainText().contains("Idea 10000."));
    }

    void laysOutOnlyAFewOfManyLargeTables()
    {
        const QString table = "\n\n|a|b|c|d|e|f|g|h|\n|---|---|---|---|---|---|---|---|\n"
                              + QString("|1|2|3|4|5|6|7|8|\n").repeated(50);
        const auto stepWithTable = [&table](int step) {
            return QList<Event>{
                requestOf(step), eventOf(step, EventType::Reply, {{"effect", "step.0"}}),
                eventOf(step, EventType::Note,
                        {{"kind", "thoughts"}, {"text", QString("Idea %1.").arg(step) + table}})};
        };
        TimelineModel model;
        for (int step = 1; step <= 12; ++step)
            model.addEvents(stepWithTable(step));
        TimelineView view(&model);
        show(view);
        const auto tables = [&view] { return view.document()->rootFrame()->childFrames().size(); };
        QVERIFY(tables() == 1 || tables() == 2);
        for (int step = 13; step <= 20; ++step)
            model.addEvents(stepWithTable(step));
        QVERIFY(view.toPlainText().contains("Idea 20."));
        for (int page = 0; page < 20; ++page) {
            QCOMPARE_LE(tables(), 5);
            view.verticalScrollBar()->setValue(0);
        }
        QVERIFY(view.toPlainText().contains("Idea 1."));
    }
};

REINS_TEST(TimelineTest)

} // namespace reins::test

#include "TimelineTest.moc"
