#pragma once

namespace reins {

class Database;

/// Makes a new journal's tables, or migrates an older one's. A newer format is refused, untouched.
void prepareSchema(Database &database);

} // namespace reins
