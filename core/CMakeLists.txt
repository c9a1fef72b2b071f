carom_layer(geometry)
carom_layer(sim USES carom_geometry)
carom_layer(timeline USES carom_sim)
