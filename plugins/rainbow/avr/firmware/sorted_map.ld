/* For sorted_map.S. Only the linker knows both addresses, and no relocation multiplies. */
node_bias = half_column * (ABSOLUTE(nodes) & 0xffff) - __data_load_end;
