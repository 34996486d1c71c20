#include "config/Purposes.h"

#include "commands/Registry.h"
#include "strategies/Registry.h"

namespace reins {

QStringList modelPurposes()
{
    QStringList purposes{"setup", "step", "self-review", "summary"};
    for (const Strategy &strategy : strategies())
        purposes += strategy.guide.purposes;
    for (const CommandSpec &command : builtInCommands()) {
        if (command.traits.model)
            purposes.append(command.name);
    }
    return purposes;
}

} // namespace reins
