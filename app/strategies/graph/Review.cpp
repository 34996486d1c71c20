#include "strategies/graph/Review.h"

#include "strategies/graph/PlanCheck.h"
#include "strategies/graph/PlanText.h"
#include "strategies/graph/Planner.h"
#include "util/Tr.h"

#include <QJsonArray>

namespace reins::graph {

static void notePlan(Effects &effects, const Plan &plan, const NodeData &finished, bool edited)
{
    effects.note({Note::Kind::Plan, planListing(plan), PlanNote{plan.toJson(), finished.keys(), edited}});
}

Task<ReviewedPlan> reviewPlan(Effects &effects, Plan plan, NodeData finished)
{
    const QString question = Tr::tr("Run this plan?");
    Consultation consultation{.topic = "plan",
                              .choices = {{"run", Tr::tr("Run")},
                                          {"explain", Tr::tr("Explain")},
                                          {"edit", Tr::tr("Edit")},
                                          {"feedback", Tr::tr("Plan again"), true}},
                              .subject = plan.written(),
                              .automatic = effects.options().approval.mode != ApprovalMode::Ask};
    notePlan(effects, plan, finished, false);
    for (QString faults;;) {
        consultation.question = faults.isEmpty() ? question : faults;
        const ConsultationAnswer advice = co_await effects.consult(consultation);
        const Result<Plan> checked = checkPlan(advice.subject, effects.commands(), finished);
        if (checked && checked->written() != plan.written()) {
            plan = *checked;
            notePlan(effects, plan, finished, true);
        }
        if (advice.choice == "feedback")
            co_return ReviewedPlan{plan, advice.text};
        if (checked && advice.choice == "run")
            co_return ReviewedPlan{plan};

        faults = checked ? QString() : Tr::tr("The edited plan cannot run.\n%1").arg(checked.error());
        consultation.subject = checked ? plan.written() : advice.subject;
        // The mode may have changed since the edit was made, and nobody but the user can mend it.
        consultation.automatic = false;
        if (checked && advice.choice == "explain") {
            const QString explanation = co_await explainPlan(effects, plan);
            effects.note({Note::Kind::Explanation, explanation});
        }
    }
}

} // namespace reins::graph
