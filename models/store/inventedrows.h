#pragma once

namespace runboard {
class SqlConnection;
}

namespace runboard::schema {

/// Part of the migration to format 6. Until then the jobs of services other than GitHub were stored in GitHub's manner:
/// with a copy, under a negative id, in each later attempt, and with a sentence of ours for why they were stopped.
void replaceInventedRows(SqlConnection &sql);

} // namespace runboard::schema
