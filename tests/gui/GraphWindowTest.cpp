#include "WindowRig.h"
#include "support/Files.h"
#include "support/Plans.h"
#include "support/TestRegistry.h"
#include "ui/editor/CodeEditor.h"
#include "ui/graph/GraphItems.h"
#include "ui/graph/GraphLayout.h"
#include "ui/graph/GraphView.h"

#include <QRandomGenerator>
#include <QTabBar>

namespace reins::test {

class GraphWindowTest : public QObject
{
    Q_OBJECT

    static QString onlyIf(int node, bool value)
    {
        return QString("'when': {'node': %1, 'field': 'result', 'equals': %2}")
            .arg(QString::number(node), QVariant(value).toString());
    }

    /// Eight topics of six nodes each, between a first and a last.
    static QStringList fiftyNodes()
    {
        QStringList nodes{nodeOf(1, "think", "'about': 'topics'")};
        QStringList ends;
        for (int id = 2; id < 50; id += 6) {
            const auto uses = [](const QString &name, int node) {
                return QString("'%1': 'On __&%2.output__'").arg(name).arg(node);
            };
            nodes << nodeOf(id, "think", uses("about", 1)) << nodeOf(id + 1, "if", uses("condition", id))
                  << nodeOf(id + 2, "think", uses("about", id), onlyIf(id + 1, id % 4 == 0))
                  << nodeOf(id + 3, "analyze_code", uses("code", id + 2))
                  << nodeOf(id + 4, "tell_user", "'content': 'Checked'",
                            QString("'after': [%1, %2]").arg(id + 1).arg(id + 3))
                  << nodeOf(id + 5, "recall", uses("query", id + 4));
            ends.append(QString::number(id + 5));
        }
        return nodes << nodeOf(50, "tell_user", "'content': 'Done'", "'after': [" + ends.join(',') + ']');
    }

    static void clickNode(GraphView *view, int id)
    {
        for (QGraphicsItem *item : view->items()) {
            if (const auto *node = dynamic_cast<NodeItem *>(item); node && node->id() == id)
                QTest::mouseClick(view->viewport(), Qt::LeftButton, {},
                                  view->mapFromScene(node->boundingRect().center()));
        }
    }

private slots:
    void explainsEditsAndRunsAPlan()
    {
        WindowRig rig;
        useGraph(rig.options);
        rig.model.say(planOf(
            {nodeOf(1, "ask_user", "'question': 'Which animal?'"),
             nodeOf(2, "if", "'condition': '__&1.input__ is a mammal'"),
             nodeOf(3, "think", "'about': 'A rhyme on __&1.input__'", onlyIf(2, true)),
             nodeOf(4, "write_to_file", "'filename': 'fish.txt', 'text': '__&1.input__'", onlyIf(2, false)),
             nodeOf(5, "tell_user", "'content': 'Done'", "'after': [3, 4]")}));
        rig.model.say("It asks for an animal, and rhymes on a mammal.");
        rig.model.say("{\"result\": false}");
        rig.start();
        QVERIFY(rig.shows("graphSummary", "5 waiting"));
        QVERIFY(std::ranges::any_of(rig.find<GraphView>("graphView")->items(), [](const QGraphicsItem *item) {
            return item->toolTip().contains("fish.txt");
        }));
        QVERIFY(rig.click("explainPlan"));
        QVERIFY(rig.shows("timeline", "rhymes on a mammal"));
        QVERIFY(rig.find("runPlan"));
        rig.screenshot("plan");

        QVERIFY(rig.click("editPlan"));
        const QString json = rig.find<CodeEditor>("planEditor")->text();
        QVERIFY(json.contains("{\"command\": \"ask_user\", \"id\": 1"));
        rig.find<CodeEditor>("planEditor")->setText(QString(json).replace("\"id\": 2,", "\"id\": 2"));
        QVERIFY(rig.click("runPlan"));
        QVERIFY(rig.shows("planFaults", "near line 3"));
        rig.find<CodeEditor>("planEditor")->setText(QString(json).replace("[3,4]", "[3,9]"));
        QVERIFY(rig.click("runPlan"));
        QVERIFY(rig.shows("planFaults", "Node 5: There is no node 9."));
        rig.screenshot("plan-faults");
        rig.find<CodeEditor>("planEditor")->setText(QString(json).replace("Done", "Filed"));
        QVERIFY(rig.click("runPlan"));

        QVERIFY(rig.type("answer", "<b>trout</b>"));
        QVERIFY(rig.click("sendAnswer"));
        QVERIFY(rig.shows("graphSummary", "1 waiting · 1 held · 2 done · 1 skipped"));
        auto *view = rig.find<GraphView>("graphView");
        clickNode(view, 1);
        QVERIFY(rig.shows("nodeDetails", "input: <b>trout</b>"));
        QTest::keyClick(view, Qt::Key_Down);
        QVERIFY(rig.shows("nodeDetails", "result: false"));
        rig.screenshot("plan-running");
        QVERIFY(rig.click("approve"));
        QVERIFY(rig.finishes());
        QCOMPARE(contentOf(rig.file("fish.txt")), "<b>trout</b>");
        QVERIFY(rig.shows("timeline", "Filed"));

        rig.restart();
        QVERIFY(rig.chooseRun("Do the errand"));
        QVERIFY(rig.shows("graphSummary", "4 done · 1 skipped"));
    }

    void tellsHeldCommandsApartByTheirArgument()
    {
        WindowRig rig;
        useGraph(rig.options);
        rig.model.say(planOf({nodeOf(1, "ask_user", "'question': 'Which drink?'"),
                              nodeOf(2, "recall", "'query': 'R&D <b>'", "'after': [1]"),
                              nodeOf(3, "recall", "'query': 'How long should one brew __&1.input__'")}));
        rig.model.say("a pot of green tea");
        rig.start();
        QVERIFY(rig.click("runPlan") && rig.click("skipQuestion"));
        QVERIFY(rig.shows("timeline", "the model assumed: a pot of green tea"));
        const auto *tabs = rig.find<QTabBar>("holdTabs");
        QVERIFY(tabs);
        QStringList texts{tabs->tabText(0), tabs->tabText(1)};
        texts.sort();
        QCOMPARE(texts.first(), "2 · recall R&&D <b>");
        QVERIFY(texts.last().startsWith("3 · recall How") && texts.last().contains(u'…'));
        QVERIFY(texts.last().endsWith("tea"));
        rig.screenshot("hold-tabs");
    }

    void approvesTogetherAllButTheExternal()
    {
        WindowRig rig;
        useGraph(rig.options);
        rig.options.sandbox.enabled = false;
        rig.model.say(planOf({nodeOf(1, "execute_shell", "'command': 'touch made'"),
                              nodeOf(2, "recall", "'query': 'tea'"), nodeOf(3, "recall", "'query': 'milk'"),
                              nodeOf(4, "recall", "'query': '__&3.output__'")}));
        rig.start();
        QVERIFY(rig.click("runPlan"));
        QVERIFY(rig.shows("graphSummary", "3 held"));
        QVERIFY(rig.click("approveAll"));
        QVERIFY(rig.shows("batchList", "query: milk"));
        QVERIFY(!rig.text("batchList").contains("touch"));
        rig.screenshot("approve-all");
        QVERIFY(rig.click("approveBatch"));
        QVERIFY(rig.shows("graphSummary", "2 held · 2 done"));
        QVERIFY(!QFile::exists(rig.file("made")));

        QVERIFY(rig.click("approve"));
        QVERIFY(rig.shows("graphSummary", "1 held · 3 done"));
        QVERIFY(rig.click("approve"));
        QVERIFY(rig.finishes());
        const QString timeline = rig.text("timeline");
        QVERIFY(timeline.indexOf("Node 1: execute_shell") < timeline.indexOf("Added"));
        QVERIFY(timeline.indexOf("Added") < timeline.indexOf("Node 2: recall"));
    }

    void zoomsAndFitsFiftyNodes()
    {
        WindowRig rig;
        useGraph(rig.options);
        rig.options.approval.allow = {"analyze_code"};
        rig.model.say(planOf(fiftyNodes()));
        rig.model.setFallback([](const HttpRequest &) { return streamOf("true"); });
        rig.start();
        QVERIFY(rig.click("runPlan"));
        QVERIFY(rig.shows("graphSummary", "1 waiting · 8 held · 33 done · 8 skipped"));
        rig.screenshot("plan-50");

        const auto *view = rig.find<GraphView>("graphView");
        const auto showsAll = [view] {
            return view->mapToScene(view->viewport()->rect()).boundingRect().contains(view->sceneRect());
        };
        for (int i = 0; i < 3; ++i)
            QVERIFY(rig.click("zoomIn"));
        QVERIFY(!showsAll());
        QVERIFY(rig.click("fitGraph"));
        QTRY_VERIFY(showsAll());
    }

    void noNodeCoversAnotherOrAnEdge()
    {
        QRandomGenerator random(7);
        QList<int> nodes{0};
        QList<graph::Edge> edges;
        for (int id = 1; id < graph::mostNodes; ++id) {
            nodes.prepend(id);
            edges << graph::Edge{random.bounded(id), id} << graph::Edge{random.bounded(id), id};
        }
        const GraphLayout layout = GraphLayout::of(nodes, edges);
        for (const QRectF &node : layout.nodes) {
            QCOMPARE(std::ranges::count_if(layout.nodes,
                                           [&](const QRectF &other) { return other.intersects(node); }),
                     1);
            for (const QPolygonF &route : layout.routes) {
                QVERIFY(route.first().y() < route.last().y());
                for (qsizetype i = 1; i + 1 < route.size(); ++i)
                    QVERIFY(!node.contains(route[i]));
            }
        }
    }

    void untanglesWhatNeedNotCross()
    {
        const QList<graph::Edge> edges{{1, 6}, {2, 5}, {3, 4}};
        const GraphLayout layout = GraphLayout::of({1, 2, 3, 4, 5, 6}, edges);
        for (const graph::Edge &edge : edges)
            QVERIFY(std::abs(layout.nodes[edge.from].x() - layout.nodes[edge.to].x()) < 1);
    }
};

REINS_TEST(GraphWindowTest)

} // namespace reins::test

#include "GraphWindowTest.moc"
