#pragma once

#include "models/store/database.h"

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <memory>
#include <unordered_map>

namespace runboard {

/// An SQLite connection that keeps prepared statements, as parsing a short query costs more than running it.
class SqlConnection : public SQLite::Database
{
public:
    using SQLite::Database::Database;

    std::unique_ptr<SQLite::Statement> borrow(const std::string &text);
    void giveBack(std::unique_ptr<SQLite::Statement> statement);

private:
    std::unordered_map<std::string, std::unique_ptr<SQLite::Statement>> m_idle;
};

} // namespace runboard
