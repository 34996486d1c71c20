#include "support/AgentSteps.h"

#include "support/Await.h"

#include <QTest>

namespace reins::test {

ResultEvent resultOfCall(EngineRig &rig, const QString &command, const QJsonObject &args)
{
    rig.model.propose(command, args);
    rig.model.finish("Done.");
    if (!rig.run.isEmpty() && !await(rig.engine->sendMessage(rig.run, "Go on.")))
        QTest::qFail("The run takes no message.", __FILE__, __LINE__);
    const QJsonObject end = rig.runToEnd();
    if (end["answer"] != "Done.")
        QTest::qFail(qPrintable(end["reason"].toString()), __FILE__, __LINE__);
    ResultEvent last;
    for (const Event &event : rig.events(EventType::Result)) {
        if (event.as<ResultEvent>()->name == command)
            last = *event.as<ResultEvent>();
    }
    return last;
}

} // namespace reins::test
