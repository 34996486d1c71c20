#pragma once

namespace reins {

/// Where the application has Qt's own Fusion style, this outlines the boxes and menus that it would draw
/// black on a dark palette, and drops its pictures from dialog buttons. A desktop's own style is left alone.
void adaptFusionStyle();

} // namespace reins
