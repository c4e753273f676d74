#pragma once

namespace runboard::indexing {

/// Changes with the sources and rules that the index's content depends on, and with Qt, whose hashes it holds.
int buildStamp();

} // namespace runboard::indexing
