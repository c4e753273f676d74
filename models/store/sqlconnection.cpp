#include "models/store/sqlconnection.h"

namespace runboard {

std::unique_ptr<SQLite::Statement> SqlConnection::borrow(const std::string &text)
{
    auto idle = m_idle.extract(text);
    return idle ? std::move(idle.mapped()) : std::make_unique<SQLite::Statement>(*this, text);
}

void SqlConnection::giveBack(std::unique_ptr<SQLite::Statement> statement)
{
    // Some texts have their values in them, and never come again.
    constexpr size_t mostIdle = 200;
    if (m_idle.size() >= mostIdle)
        m_idle.clear();
    statement->tryReset();
    statement->clearBindings();
    const std::string text = statement->getQuery();
    m_idle.try_emplace(text, std::move(statement));
}

} // namespace runboard
