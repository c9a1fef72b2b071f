carom_layer(render USES carom_explain carom_io Qt6::Gui)
carom_layer(export USES carom_render Qt6::Svg cgif)
