#include "config/StrategyGuide.h"

#include "core/Tr.h"

#include <algorithm>

namespace reins {

const QList<StrategyGuide> &strategyGuides()
{
    static const QList<StrategyGuide> guides{
        {.name = "autogpt",
         .title = Tr::tr("Goals"),
         .goodFor = Tr::tr("Open-ended work with files, code and the web"),
         .taskLabel = Tr::tr("Task"),
         .mainTemplate = "autogpt/constraints",
         .hasAgent = true},
        {.name = "react",
         .title = Tr::tr("Question"),
         .goodFor = Tr::tr("Looking up an answer, even with a small model"),
         .taskLabel = Tr::tr("Question"),
         .taskHint = Tr::tr("What do you want to know?"),
         .mainTemplate = "react/instructions"},
        {.name = "code",
         .title = Tr::tr("Program"),
         .goodFor = Tr::tr("A job that one Python program can do"),
         .taskLabel = Tr::tr("Task"),
         .taskHint = Tr::tr("What should the program do?"),
         .mainTemplate = "code/write-code",
         .roundsLabel = Tr::tr("Round limit"),
         .moreRoundsText = Tr::tr("Allow %1 more rounds"),
         .roles = {{"refine", Tr::tr("Refiner's model")},
                   {"instruct", Tr::tr("Instructor's model")},
                   {"write-code", Tr::tr("Programmer's model")},
                   {"review", Tr::tr("Reviewer's model")}}},
        {.name = "meta",
         .title = Tr::tr("Self-improving"),
         .goodFor = Tr::tr("A shell goal that may take several tries"),
         .taskLabel = Tr::tr("Goal"),
         .taskHint = Tr::tr("What should be achieved in the shell?"),
         .mainTemplate = "meta/instructions",
         .roundsLabel = Tr::tr("Episode limit"),
         .moreRoundsText = Tr::tr("Allow %1 more episodes"),
         .hasLessons = true},
        {.name = "graph",
         .title = Tr::tr("Plan"),
         .goodFor = Tr::tr("Known steps that branch or run side by side"),
         .taskLabel = Tr::tr("Instruction"),
         .taskHint = Tr::tr("What should be done, and on what conditions?"),
         .mainTemplate = "graph/planner"},
        {.name = "tools",
         .title = Tr::tr("Tool calls"),
         .goodFor = Tr::tr("Any task, with a model trained to call tools"),
         .taskLabel = Tr::tr("Task"),
         .taskHint = Tr::tr("What should the agent do?"),
         .mainTemplate = "tools/instructions"},
    };
    return guides;
}

const StrategyGuide &guideFor(const QString &strategy)
{
    const QList<StrategyGuide> &guides = strategyGuides();
    const auto found = std::ranges::find(guides, strategy.toLower(), &StrategyGuide::name);
    return found == guides.end() ? guides.first() : *found;
}

QStringList modelPurposes()
{
    const QStringList ofStrategies{"setup",   "step",     "self-review", "summary", "refine",
                                   "gather",  "instruct", "write-code",  "review",  "evaluate",
                                   "improve", "plan",     "explain"};
    const QStringList ofCommands{"think",        "if",           "browse_website", "get_text_summary",
                                 "analyze_code", "improve_code", "write_tests",    "start_agent",
                                 "message_agent"};
    return ofStrategies + ofCommands;
}

} // namespace reins
