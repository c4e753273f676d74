#pragma once

#include "models/topics/output/chartdata.h"
#include "views/drawing/picture.h"

namespace runboard {

Picture chartPicture(const QString &title, ChartData data, QSize size, const QFont &font);

} // namespace runboard
