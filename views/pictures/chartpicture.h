#pragma once

#include "views/pictures/chartdata.h"
#include "views/pictures/picture.h"

namespace runboard {

Picture chartPicture(const QString &title, ChartData data, QSize size, const QFont &font);

} // namespace runboard
