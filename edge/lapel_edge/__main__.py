from lapel_edge.cli import main

main(prog_name="lapel")
